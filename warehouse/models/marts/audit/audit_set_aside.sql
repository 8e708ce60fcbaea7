-- Among many thousand notes a few hold something that nobody foresaw. An admission whose masked
-- chart would fail a text gate is listed here, and the chart and the answer key leave it out.

with sections as not materialized (
    select * from {{ ref('int_sanitized_sections') }}
    where {{ has_body('text', 'keeps_header') }}
),

texts as (
    {{ chart_text('masked') }}
),

faults as (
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
)

{% if has_own_cases() -%}
    select
        faults.*,
        own.case_id
    from faults
    inner join {{ ref('stg_cases') }} as own using (hadm_id)
{%- else -%}
    select * from faults
{%- endif %}
