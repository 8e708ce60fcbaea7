-- The text of the parts that may be served, before masking. The discharge exam often has no header,
-- so an exam turns into hindsight at the first sentence like "On discharge she was walking".
-- A work-up has no hindsight, and its present illness ends where the ED's results begin. That of an
-- own case stays whole, since results that were cut from it could not be ordered.

with parts as (
    select
        *,
        case when keeps_header then header_start else body_start end as text_start
    from {{ ref('int_note_parts') }}
    where exposure != 'blocked'
),

notes as (
    select * from {{ ref('int_notes') }}
),

cut as (
    select
        parts.note_type,
        parts.note_id,
        parts.hadm_id,
        parts.part,
        parts.served_as as section,
        parts.exposure,
        substring(notes.text, parts.text_start, parts.part_end - parts.text_start) as text,
        parts.keeps_header
    from notes
    inner join parts on notes.note_number = parts.note_number
),

with_remarks as (
    select
        *,
        case
            when section = 'physical_exam' and exposure = 'admission'
                then {{ from_discharge_remark('text') }}
            else ''
        end as remark
    from cut
),

halves as (
    select
        note_type,
        note_id,
        hadm_id,
        section,
        unnest([part * 2, part * 2 + 1]) as part,
        unnest([keeps_header, false]) as keeps_header,
        unnest([exposure, 'hindsight']) as exposure,
        unnest([left(text, length(text) - length(remark)), remark]) as text
    from with_remarks
),

{% if has_own_cases() -%}
    allowed as (
        select * from halves
        where exposure = 'admission' or not {{ is_workup() }}
        union all by name
        select * from {{ ref('int_case_sections') }}
    )
{%- elif is_workup() -%}
    cued as (
        select
            *,
            case
                when section = 'history_of_present_illness' then {{ before_result_cue('text') }}
            end as story,
            min(if(story is not null, part, null)) over (partition by note_id, section) as last_part
        from halves
        where exposure = 'admission'
    ),

    allowed as (
        select
            * exclude (text, story, last_part),
            coalesce({{ without_lead_in('story') }}, text) as text
        from cued
        where coalesce(part <= last_part, true)
    )
{%- else -%}
    allowed as (
        select * from halves
    )
{%- endif %}

select
    * exclude (text),
    {{ trim_lines('text') }} as text
from allowed
where {{ has_body('text', 'keeps_header') }}
