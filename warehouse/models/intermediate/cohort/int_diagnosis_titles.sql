-- Every ICD-10 code that MIMIC knows or uses. The dictionary lags the data (2.2 lacks U071,
-- COVID-19), so the terminology supplies the titles it is missing. Own cases come with no
-- dictionary, and get the terminology's. A diagnosis that a user wrote in words is always scored.

with dictionary as (
    select
        icd_code,
        min(long_title) as long_title
    from {{ ref('stg_d_icd_diagnoses') }}
    where icd_version = 10 and long_title is not null
    group by icd_code
),

unlisted as (
    select distinct used.icd_code
    from {{ ref('stg_diagnoses_icd') }} as used
    left join dictionary on used.icd_code = dictionary.icd_code
    where used.icd_version = 10 and dictionary.icd_code is null
),

unscored_chapters as (
    select * from {{ ref('unscored_chapters') }}
),

titles as (
    select
        icd_code,
        long_title
    from dictionary
    union all
    select
        icd_code,
        icd10_title(icd_code) as long_title
    from unlisted
    {%- if has_own_cases() %}
        union
        select
            icd_code,
            long_title
        from {{ ref('stg_case_diagnoses') }}
        union
        select
            entry[1] as icd_code,
            entry[2] as long_title
        from (select unnest(icd10_titles()) as entry) as listed
        where entry[1] not in (select own.icd_code from {{ ref('stg_case_diagnoses') }} as own)
    {%- endif %}
)

select
    titles.icd_code,
    titles.long_title,
    unscored_chapters.first_letter is null or contains(titles.icd_code, '_') as is_scored
from titles
left join unscored_chapters on left(titles.icd_code, 1) = unscored_chapters.first_letter
