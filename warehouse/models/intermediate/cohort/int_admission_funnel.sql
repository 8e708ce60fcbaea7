-- From has_story on, each step includes the ones before it. ICD-9 admissions are never a fallback:
-- mapping them to ICD-10 would put guessed labels in the answer key. A work-up can start from
-- triage instead of a note, and needs a principal diagnosis to find.

with stays as (
    select * from {{ ref('int_stays') }}
),

coded as (
    select * from {{ ref('int_coded_admissions') }}
),

latest_summaries as (
    select
        hadm_id,
        subject_id,
        note_id
    from {{ ref('int_discharge_notes') }}
    where is_summary
    qualify
        row_number() over (
            partition by hadm_id, subject_id order by note_seq desc nulls last, note_id desc
        ) = 1
)

select
    stays.hadm_id,
    stays.subject_id,
    latest_summaries.note_id,
    stays.has_profile,
    stays.has_possible_times,
    stays.has_profile and (
        latest_summaries.note_id is not null {{- ' or visits.has_triage is true' if is_workup() }}
    ) as has_story,
    has_story and coded.hadm_id is not null as is_usable,
    is_usable and coded.is_all_icd10 as is_icd10,
    is_icd10 and coded.has_scored_{{ 'principal' if is_workup() else 'code' }} as is_strict,
    is_strict and stays.has_possible_times as is_eligible
from stays
left join latest_summaries
    on stays.hadm_id = latest_summaries.hadm_id and stays.subject_id = latest_summaries.subject_id
left join coded on stays.hadm_id = coded.hadm_id
{%- if is_workup() %}
    left join {{ ref('int_ed_visits') }} as visits on stays.hadm_id = visits.hadm_id
{%- endif %}
