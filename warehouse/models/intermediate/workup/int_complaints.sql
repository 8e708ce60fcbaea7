-- Triage's words, or else the note's.

with notes as (
    select
        hadm_id,
        string_agg({{ replace_matches('text', '\\s+', ' ') }}, '; ' order by part) as complaint
    from {{ ref('int_note_sections') }}
    where note_type = 'discharge' and section = 'chief_complaint'
    group by hadm_id
)

select
    cohort.hadm_id,
    coalesce(visits.triage.intime, cohort.stay_start) as charttime,
    coalesce({{ plain_text('visits.triage.chiefcomplaint') }}, notes.complaint) as complaint
from {{ ref('int_cohort') }} as cohort
left join {{ ref('int_ed_visits') }} as visits on cohort.hadm_id = visits.hadm_id
left join notes on cohort.hadm_id = notes.hadm_id
where visits.triage is not null or notes.complaint is not null
