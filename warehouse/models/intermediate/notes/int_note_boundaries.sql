-- The headers at which a note's section or exposure changes. A known sub-header ends a pause by
-- opening again the section that was being served, unless something closed it in the meantime.

with effects as (
    select * from {{ ref('int_header_effects') }}
    {%- if has_own_cases() %}
        -- A case report is prose, unless it has a note's own headers. There "Blood tests:" or
        -- "Sex:" withholds nothing, and "Diagnosis:" still does.
        qualify
            effect is null
            or not coalesce(role in ('unknown', 'prose') or section = 'administrative', false)
            or bool_or(
                role = 'section' and section in ('history_of_present_illness', 'hospital_course')
            ) over (partition by note_number)
    {%- endif %}
),

first_pauses as (
    select
        note_number,
        min(candidate) as first_pause
    from effects
    where effect = 'pauses'
    group by note_number
),

headers as (
    select effects.*
    from effects
    left join first_pauses on effects.note_number = first_pauses.note_number
    where
        effects.effect is not null
        or (effects.is_known_subheader and effects.candidate > first_pauses.first_pause)
),

with_history as (
    select
        *,
        last_value(case when effect = 'opens' then section end ignore nulls) over above
            as open_section,
        last_value(
            case when effect = 'opens' then exposure when effect = 'closes' then 'blocked' end
            ignore nulls
        ) over above as open_exposure,
        last_value(
            case when effect is distinct from 'hindsight' then coalesce(effect, '') end ignore nulls
        ) over above = 'pauses' as is_paused
    from headers
    window
        above as (
            partition by note_number order by candidate
            rows between unbounded preceding and 1 preceding
        )
),

resumed as (
    select
        *,
        effect is null and is_paused and open_exposure != 'blocked' as resumes
    from with_history
)

select
    note_number,
    candidate,
    header_key,
    role,
    header_start,
    body_start,
    case when resumes then 'opens' when effect = 'pauses' then 'closes' else effect end as effect,
    case when resumes then open_section when effect = 'opens' then section end as section,
    case when resumes then open_exposure when effect = 'opens' then exposure end as exposure
from resumed
where
    resumes
    or effect in ('opens', 'hindsight')
    -- An unknown header inside blocked text withholds nothing more, and is not worth reporting.
    or (
        effect is not null
        and (open_exposure is distinct from 'blocked' or open_section = 'administrative')
    )
