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
    {{ 'roles.is_target' if is_workup() else 'diagnoses.is_scored' }} as is_scored,  -- noqa: AL09
    diagnoses.is_principal,
    {{ 'roles.is_given' if is_workup() else 'false' }} as is_given
from diagnoses
inner join cohort on diagnoses.hadm_id = cohort.hadm_id
inner join titles on diagnoses.icd_code = titles.icd_code
{%- if is_workup() %}
    inner join {{ ref('int_label_roles') }} as roles
        on diagnoses.hadm_id = roles.hadm_id and diagnoses.icd_code = roles.icd_code
{%- endif %}
