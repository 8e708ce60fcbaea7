-- ICD and HCPCS procedures in words. Most HCPCS codes have only a short description. An entry
-- without words tells a reader nothing, and one dated after discharge is not served.

with cohort as (
    select * from {{ ref('int_cohort') }}
),

icd_procedures as (
    select
        billed.hadm_id,
        billed.chartdate,
        billed.seq_num,
        case when billed.icd_version = 10 then 'ICD-10-PCS' else 'ICD-9-CM' end as code_system,
        titles.long_title as title
    from {{ ref('stg_procedures_icd') }} as billed
    left join {{ ref('stg_d_icd_procedures') }} as titles
        on billed.icd_code = titles.icd_code and billed.icd_version = titles.icd_version
),

hcpcs_services as (
    select
        billed.hadm_id,
        billed.chartdate,
        billed.seq_num,
        'HCPCS' as code_system,
        coalesce(
            titles.long_description, titles.short_description, billed.short_description
        ) as title
    from {{ ref('stg_hcpcsevents') }} as billed
    left join {{ ref('stg_d_hcpcs') }} as titles on billed.hcpcs_cd = titles.code
),

entries as (
    select * from icd_procedures
    union
    select * from hcpcs_services
)

select
    entries.hadm_id,
    entries.chartdate,
    entries.code_system,
    entries.title,
    'hindsight' as exposure,
    row_number() over (
        partition by entries.hadm_id
        order by entries.chartdate, entries.code_system, entries.seq_num, entries.title
    ) as entry_number
from entries
inner join cohort on entries.hadm_id = cohort.hadm_id
where entries.title is not null and entries.chartdate <= cohort.stay_end
