{{ config(materialized='view') }}

with sections as (
    select * from {{ ref('int_note_sections') }}
),

discharge_sections as (
    select * from sections
    where note_type = 'discharge'
),

radiology_sections as (
    select
        sections.hadm_id,
        sections.section,
        sections.text,
        case
            when reports.exposure = 'admission' then sections.exposure else 'hindsight'
        end as exposure
    from sections
    inner join {{ ref('int_radiology_reports') }} as reports on sections.note_id = reports.note_id
    where sections.note_type = 'radiology'
),

texts as (
    {{ chart_text(
        'discharge_sections',
        'radiology_sections',
        ref('int_radiology_reports'),
        ref('int_microbiology'),
        ref('int_procedures'),
        ref('int_measurements')
    ) }}
)

{{ without_set_aside('texts') }}
