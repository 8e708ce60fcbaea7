with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

titles as (
    select * from {{ ref('int_diagnosis_titles') }}
),

cohort as (
    {{ without_set_aside(ref('int_cohort')) }}
)

select
    diagnoses.hadm_id,
    diagnoses.seq_num,
    diagnoses.icd_code,
    titles.long_title,
    diagnoses.is_scored,
    diagnoses.is_principal
from diagnoses
inner join cohort on diagnoses.hadm_id = cohort.hadm_id
inner join titles on diagnoses.icd_code = titles.icd_code
