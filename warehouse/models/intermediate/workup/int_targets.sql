-- What a work-up must find: the principal diagnosis, the acute ones, and any scored label that
-- would give one of these away. Chronic heart failure is given to a patient with pneumonia, but not
-- to one whose principal diagnosis is hypertensive heart disease with heart failure.

with labels as (
    select
        diagnoses.hadm_id,
        diagnoses.icd_code,
        [diagnoses.icd_code, coalesce(titles.long_title, '')] as label,
        diagnoses.is_principal or acute.icd_code is not null as is_new
    from {{ ref('int_diagnoses') }} as diagnoses
    inner join {{ ref('int_cohort') }} as cohort on diagnoses.hadm_id = cohort.hadm_id
    inner join {{ ref('int_diagnosis_titles') }} as titles on diagnoses.icd_code = titles.icd_code
    left join {{ ref('int_acute_codes') }} as acute on diagnoses.icd_code = acute.icd_code
    where diagnoses.is_scored
)

-- depends_on: {{ ref('int_masking_settings') }}
select
    hadm_id,
    with_giveaways(
        list(label order by icd_code) filter (where is_new),
        coalesce(list(label order by icd_code) filter (where not is_new), [])
    ) as targets
from labels
group by hadm_id
