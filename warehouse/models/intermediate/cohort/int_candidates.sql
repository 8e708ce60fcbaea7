-- The admissions whose codes qualify, with what a cohort file can ask of them, and whether their
-- notes are worth keeping. It needs no note, so the two note files can be read side by side.

with coded as (
    select hadm_id from {{ ref('int_coded_admissions') }}
    where is_all_icd10 and has_scored_code
),

codes as (
    select
        diagnoses.hadm_id,
        min({{ code_of('diagnoses.icd_code') }}) filter (where diagnoses.is_principal) as principal,
        -- The list is slow to make and to hand over, and few cohorts need it.
        list({{ code_of('diagnoses.icd_code') }}) filter (where {{ cohort_has('any_label') }})
            as codes
    from {{ ref('int_diagnoses') }} as diagnoses
    inner join coded on diagnoses.hadm_id = coded.hadm_id
    group by diagnoses.hadm_id
),

facts as materialized (
    select
        codes.*,
        stays.subject_id,
        stays.age,
        stays.gender,
        stays.admission_type,
        stays.admission_location{{ ', own.case_id' if has_own_cases() }}
    from {{ ref('int_stays') }} as stays
    inner join codes on stays.hadm_id = codes.hadm_id
    {%- if has_own_cases() %}
        inner join {{ ref('stg_cases') }} as own on stays.hadm_id = own.hadm_id
    {%- endif %}
),

judged as materialized (
    select
        *,
        {{ goes_on('meet', 'facts') }} as meets_criteria
    from facts
)

select
    *,
    {{ 'cohort_name()' if has_cohort() else 'null::varchar' }} as cohort,
    {{ goes_on('read', 'judged', 'meets_criteria') }} as is_read
from judged
