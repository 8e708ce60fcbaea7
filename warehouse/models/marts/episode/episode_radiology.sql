with parts as (
    {{ in_each_view(ref('chart_radiology_sections')) }}
),

texts as (
    select
        hadm_id,
        evidence_view,
        note_id,
        string_agg(text, chr(10) || chr(10) order by part) as text
    from parts
    group by all
),

reports as (
    select
        texts.*,
        headings.exam_name,
        headings.linked_by,
        strftime(headings.charttime, '%Y-%m-%d %H:%M') as charttime
    from texts
    inner join {{ ref('chart_radiology_reports') }} as headings using (hadm_id, note_id)
)

select
    hadm_id,
    evidence_view,
    list(
        struct_pack(note_id, charttime, exam_name, linked_by, text) order by charttime, note_id
    ) as radiology
from reports
group by all
