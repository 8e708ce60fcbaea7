{{ config(materialized='view') }}

with sections as (
    {{ without_set_aside(ref('int_sanitized_sections')) }}
),

reports as (
    select * from {{ ref('chart_radiology_reports') }}
)

select
    sections.hadm_id,
    sections.note_id,
    sections.part,
    sections.section,
    sections.text,
    case when reports.exposure = 'admission' then sections.exposure else 'hindsight' end as exposure
from sections
inner join reports on sections.note_id = reports.note_id
where sections.note_type = 'radiology' and {{ has_body('sections.text', 'sections.keeps_header') }}
