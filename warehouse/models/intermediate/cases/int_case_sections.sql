-- Numbered to follow any part that the sectioner cuts from the case's `text`.

select
    'discharge' as note_type,
    parts.hadm_id::varchar as note_id,
    parts.hadm_id,
    sections.served_as as section,
    1000000 + min(parts.part) as part,
    false as keeps_header,
    sections.exposure,
    string_agg(parts.text, chr(10) order by parts.part) as text
from {{ ref('int_case_parts') }} as parts
inner join {{ ref('note_sections') }} as sections
    on parts.section = sections.section and sections.note_type = 'discharge'
where sections.exposure {{ "= 'admission'" if is_workup() else "!= 'blocked'" }}
group by parts.hadm_id, sections.served_as, sections.exposure
