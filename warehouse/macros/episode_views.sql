{#
    What the episode views share. The runner also renders these macros, without dbt, to read a
    warehouse from before the views: keep them to plain Jinja.
#}

{% macro evidence_views() -%}
    (values {{ "('full'), " if not is_workup() }}('admission')) as views (evidence_view)
{%- endmacro %}


{# A mart's rows, once for each evidence view that serves them. #}
{% macro in_each_view(relation) -%}
    select * from {{ relation }} cross join {{ evidence_views() }}
    where evidence_view = 'full' or exposure = 'admission'
{%- endmacro %}
