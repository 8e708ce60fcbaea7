-- Each note cut into parts that do not overlap, with the exposure that each part has earned.
-- A section that comes round again is suspect. After hindsight it is hindsight, unless it is
-- headed as the admission exam. An exam below the hospital course may be the discharge exam, even
-- when it is the only one, and whatever follows a report's impression may be part of it.

with notes as (
    select
        * exclude (text),
        length(text) as note_length
    from {{ ref('int_notes') }}
),

boundaries as (
    select * from {{ ref('int_note_boundaries') }}
    union all by name
    select
        note_number,
        1 as candidate,
        '' as header_key,
        'opens' as effect,
        1 as header_start,
        1 as body_start,
        case
            when note_type = 'radiology' then 'untitled_text'
            {%- if has_own_cases() %}
                -- Text without headers is the history.
                when note_number not in (
                    select headed.note_number from {{ ref('int_note_boundaries') }} as headed
                    where headed.section = 'history_of_present_illness'
                ) then 'history_of_present_illness'
            {%- endif %}
            else 'administrative'
        end as section
    from notes
),

firsts as (
    select
        note_number,
        section,
        min(candidate) as first_of_section
    from boundaries
    group by note_number, section
),

with_history as (
    select
        *,
        last_value(
            case when exposure = 'blocked' and section != 'administrative' then candidate end
            ignore nulls
        ) over so_far as last_blocked,
        last_value(
            case
                when
                    effect = 'hindsight'
                    or (exposure = 'hindsight' and section != 'major_procedures')
                    then candidate
            end ignore nulls
        ) over so_far as last_hindsight,
        bool_or(section = 'hospital_course') over so_far as is_below_course,
        bool_or(
            section = 'impression' and header_key not in ('wet read', 'pfi', 'final report')
        ) over so_far as is_below_impression,
        lead(header_start) over so_far as next_start,
        sum((effect != 'hindsight')::integer) over so_far as run
    from boundaries
    window so_far as (partition by note_number order by candidate)
),

placed as (
    select
        with_history.*,
        notes.* exclude (note_number),  -- noqa: RF02
        firsts.first_of_section
    from with_history
    inner join notes on with_history.note_number = notes.note_number
    inner join firsts
        on
            with_history.note_number = firsts.note_number
            and with_history.section is not distinct from firsts.section
),

openings as (
    select
        note_number,
        run,
        section,
        coalesce(
            last_hindsight > first_of_section
            or (last_blocked > first_of_section and note_type = 'discharge')
            or (section = 'physical_exam' and is_below_course),
            false
        ) and not (
            section = 'physical_exam' and role in ('section', 'ambiguous')
            and {{ matches('header_key', 'admi[st]|initial|presentation') }}
        ) or coalesce(is_below_impression, false) as is_late
    from placed
    where effect != 'hindsight'
)

select
    parts.note_number,
    parts.note_type,
    parts.note_id,
    parts.hadm_id,
    parts.candidate as part,
    parts.header_key,
    parts.effect = 'closes' and parts.role not in ('section', 'ambiguous') as is_unrecognised,
    sections.served_as,
    parts.header_start,
    parts.body_start,
    coalesce(openings.section, 'unrecognised') as section,
    coalesce(parts.next_start, parts.note_length + 1) as part_end,
    case
        when coalesce(sections.exposure, 'blocked') = 'blocked' then 'blocked'
        when parts.effect = 'hindsight' or openings.is_late then 'hindsight'
        else sections.exposure
    end as exposure,
    -- The tool names the section, so only its first plain header is dropped from the text.
    parts.note_type = 'radiology' or parts.effect = 'hindsight'
    or (parts.role = 'ambiguous' and sections.exposure != 'admission')
    or parts.candidate > parts.first_of_section or sections.served_as != sections.section
        as keeps_header
from placed as parts
inner join openings on parts.note_number = openings.note_number and parts.run = openings.run
left join {{ ref('note_sections') }} as sections
    on parts.note_type = sections.note_type and openings.section = sections.section
