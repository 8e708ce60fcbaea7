{{ config(pre_hook="{{ prepare_masker() }}") }}

with sections as (
    select * from {{ ref('int_note_sections') }}
),

codes as (
    select * from {{ ref('int_codes_to_mask') }}
),

-- The masker is faster when an admission's sections reach it together.
by_admission as (
    select
        sections.*,
        codes.codes_to_mask
    from sections
    inner join codes on sections.hadm_id = codes.hadm_id
    order by sections.hadm_id
)

{% if is_workup() -%}
    select
        by_admission.* exclude (text, codes_to_mask),  -- noqa: RF02
        case
            when by_admission.section = 'chief_complaint'
                then mask_complaint({{ mask('text') }}, masks.targets, masks.shorthand)
            else {{ mask('text') }}
        end as text
    from by_admission
    inner join {{ ref('int_complaint_masks') }} as masks using (hadm_id)
{%- else -%}
    select
        * exclude (text, codes_to_mask),
        {{ mask('text') }} as text
    from by_admission
{%- endif %}
