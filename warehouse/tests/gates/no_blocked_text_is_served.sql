with served_sections as not materialized (
    {{ chart_note_parts() }}
)

select * from ({{ blocked_text_in('served_sections') }}) as faults
