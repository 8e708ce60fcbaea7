with served_sections as not materialized (
    select
        *,
        'discharge' as note_type
    from {{ ref('chart_note_sections') }}
    union all by name
    select
        *,
        'radiology' as note_type
    from {{ ref('chart_radiology_sections') }}
)

select * from ({{ blocked_text_in('served_sections') }}) as faults
