-- Under blind masking the masker is told nothing about the admission, so no label can shape a mask.

with cohort as (
    select * from {{ ref('int_cohort') }}
),

diagnoses as (
    select * from {{ hidden_labels() }}
),

settings as (
    select * from {{ ref('int_masking_settings') }}
)

select
    cohort.hadm_id,
    case
        when settings.masking = 'blind' then ''
        else string_agg(diagnoses.icd_code, ' ' order by diagnoses.icd_code)
    end as codes_to_mask
from cohort
inner join diagnoses on cohort.hadm_id = diagnoses.hadm_id
cross join settings
group by cohort.hadm_id, settings.masking
