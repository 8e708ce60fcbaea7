-- A part that masking left as `___` is dropped like one that MIMIC blanked: a mask is no clue.
{{ config(materialized='view') }}

with sections as (
    {{ without_set_aside(ref('int_sanitized_sections')) }}
)

select
    hadm_id,
    note_id,
    part,
    section,
    exposure,
    text
from sections
where note_type = 'discharge' and {{ has_body('text', 'keeps_header') }}
