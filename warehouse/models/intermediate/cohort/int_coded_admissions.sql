with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
)

select
    hadm_id,
    bool_and(icd_version = 10) as is_all_icd10,
    bool_or(is_scored) as has_scored_code,
    bool_or(is_scored and is_principal) as has_scored_principal
from diagnoses
group by hadm_id
