-- The codes that a history lists: the scored chapters, their like in ICD-9, and history codes.
-- An ICD-9 code also carries the title of its ICD-10 equivalent, as the terminology knows those
-- best. "Subendocardial infarction" is served as it was billed, and judged as an NSTEMI too.

with titles as (
    select * from {{ ref('int_diagnosis_titles') }}
),

billed as (
    select distinct
        icd_code,
        icd_version
    from {{ ref('int_diagnoses') }}
),

old_titles as (
    select
        icd_code,
        min(long_title) as title
    from {{ ref('stg_d_icd_diagnoses') }}
    where icd_version = 9
    group by icd_code
),

mapped as (
    select
        billed.*,
        old_titles.title,
        if(billed.icd_version = 9, icd10_equivalent(billed.icd_code), billed.icd_code) as icd10_code
    from billed
    left join old_titles on billed.icd_code = old_titles.icd_code and billed.icd_version = 9
),

described as (
    select
        mapped.icd_code,
        mapped.icd_version,
        mapped.icd10_code,
        if(mapped.icd_version = 9, mapped.title, titles.long_title) as title,
        coalesce(titles.long_title, icd10_title(mapped.icd10_code)) as icd10_title,
        if(
            mapped.icd_version = 9,
            not {{ matches('mapped.icd_code', '^(?:7[89]|[EV])') }},
            titles.is_scored
        ) as is_disease
    from mapped
    left join titles on mapped.icd10_code = titles.icd_code
)

select * exclude (is_disease, icd10_code)
from described
where
    title is not null
    and (
        is_disease
        or exists (
            select 1 from {{ ref('history_codes') }} as history
            where starts_with(described.icd10_code, {{ as_code('history.icd_prefix') }})
        )
    )
