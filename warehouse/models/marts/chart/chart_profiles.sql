with cohort as (
    {{ without_set_aside(ref('int_cohort')) }}
)

select
    hadm_id,
    subject_id,
    age,
    gender,
    race,
    admission_type,
    admission_location
from cohort
