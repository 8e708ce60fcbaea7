-- A code means nothing without its version: E8881 is metabolic syndrome in ICD-10 and a fall in
-- ICD-9. A repeated code is kept once, at its first position.

with billed as (
    select
        hadm_id,
        icd_code,
        icd_version,
        min(seq_num) as seq_num
    from {{ ref('stg_diagnoses_icd') }}
    group by hadm_id, icd_code, icd_version
),

titles as (
    select * from {{ ref('int_diagnosis_titles') }}
)

select
    billed.hadm_id,
    billed.icd_code,
    billed.icd_version,
    billed.seq_num,
    coalesce(titles.is_scored, false) as is_scored,
    row_number() over (
        partition by billed.hadm_id order by billed.seq_num, billed.icd_code
    ) = 1 as is_principal
from billed
left join titles on billed.icd_code = titles.icd_code and billed.icd_version = 10
{%- if has_own_cases() %}
    union all by name
    select
        own.* exclude (long_title),  -- noqa: RF02
        10 as icd_version,
        titles.is_scored
    from {{ ref('stg_case_diagnoses') }} as own
    inner join titles on own.icd_code = titles.icd_code
{%- endif %}
