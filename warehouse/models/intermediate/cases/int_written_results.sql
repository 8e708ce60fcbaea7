-- A work-up has no results section, so what a case's `text` has under such a header is ordered too.

with results as (
    select
        hadm_id,
        part,
        result_group,
        name,
        text
    from {{ ref('int_case_parts') }}
    where result_group is not null
    {%- if is_workup() %}
        union all
        select
            parts.hadm_id,
            1000000 + parts.part as part,
            'labs' as result_group,
            null as name,
            substring(notes.text, parts.header_start, parts.part_end - parts.header_start) as text
        from {{ ref('int_note_parts') }} as parts
        inner join {{ ref('int_notes') }} as notes on parts.note_number = notes.note_number
        where parts.section = 'pertinent_results' and parts.exposure != 'blocked'
    {%- endif %}
)

select
    * exclude (text),
    {{ trim_lines('text') }} as text
from results
