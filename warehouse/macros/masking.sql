{# Masking is done by the Python terminology, through functions that the dbt plugin registers. #}

{% macro masking_mode() -%}
    {%- set mode = env_var('GREENWHITE_MASKING', 'labels') -%}
    {%- if mode not in ('labels', 'blind') -%}
        {{ exceptions.raise_compiler_error("GREENWHITE_MASKING must be labels or blind.") }}
    {%- endif -%}
    {{ mode }}
{%- endmacro %}


{#
    A pre-hook for every model that masks: it tells the masker which titles exist. Blind masking
    gets the whole dictionary, which no admission's labels can change. The admissions and cores
    decide how many processes mask.
#}
{% macro prepare_masker() -%}
    select prepare_masker(
        (select masking from {{ ref('int_masking_settings') }}),
        to_json(coalesce(
            list(json_array(icd_code, coalesce(long_title, ''), is_scored) order by icd_code), []
        ))::varchar,
        (select count(*) from {{ ref('int_codes_to_mask') }}),
        current_setting('threads')
    )
    from {{ ref('int_diagnosis_titles') }}
    where
        (select masking from {{ ref('int_masking_settings') }}) = 'blind'
        or icd_code in (
            select unnest({{ split('codes_to_mask', ' ') }}) from {{ ref('int_codes_to_mask') }}
        )
{%- endmacro %}


{# The (hadm_id, icd_code) of the labels that no chart may name. #}
{% macro hidden_labels() -%}
    {%- if is_workup() -%}
        (select * from {{ ref('int_label_roles') }} where is_masked)
    {%- else -%}
        {{ ref('int_diagnoses') }}
    {%- endif -%}
{%- endmacro %}


{# `text` without its admission's diagnoses. The query must join int_codes_to_mask. #}
{% macro mask(text) -%}
    mask_diagnoses({{ text }}, codes_to_mask)
{%- endmacro %}
