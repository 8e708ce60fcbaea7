with parts as (
    {{ in_each_view(ref('chart_note_sections')) }}
),

whole_sections as (
    select
        hadm_id,
        evidence_view,
        note_id,
        section,
        min(part) as first_part,
        string_agg(text, chr(10) || chr(10) order by part) as text
    from parts
    group by all
)

select
    hadm_id,
    evidence_view,
    note_id,
    map_from_entries(list({ 'key': section, 'value': text } order by first_part)) as sections
from whole_sections
group by all
