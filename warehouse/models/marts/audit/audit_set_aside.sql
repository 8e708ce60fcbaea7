-- Among many thousand notes a few hold something that nobody foresaw. An admission whose masked
-- chart would fail a text gate is listed here, and the chart and the answer key leave it out.

with sections as not materialized (
    select * from {{ ref('int_sanitized_sections') }}
    where {{ has_body('text', 'keeps_header') }}
),

discharge_sections as (
    select * from sections
    where note_type = 'discharge'
),

radiology_sections as (
    select * from sections
    where note_type = 'radiology'
),

texts as (
    {{ chart_text(
        'discharge_sections',
        'radiology_sections',
        ref('int_sanitized_radiology_reports'),
        ref('int_sanitized_microbiology'),
        ref('int_sanitized_procedures'),
        ref('int_sanitized_measurements')
    ) }}
)

select
    hadm_id,
    gate,
    tool,
    section,
    if(gate = 'no_label_code_is_served', 'the code ', 'the title of ') || icd_code as reason
from ({{ labels_in('texts', ['code', 'title']) }}) as labelled
union
select
    hadm_id,
    'no_blocked_text_is_served' as gate,
    if(note_type = 'discharge', 'read_note_section', 'get_radiology') as tool,
    section,
    found as reason
from ({{ blocked_text_in('sections') }}) as blocked
