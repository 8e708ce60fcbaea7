{{ config(materialized='view') }}

with texts as (
    {{ chart_text('unmasked') }}
)

{{ without_set_aside('texts') }}
{%- if is_workup() %}
    where texts.exposure = 'admission'
{%- endif %}
