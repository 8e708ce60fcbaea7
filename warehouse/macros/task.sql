{# A warehouse is built for one task: replay or workup. #}

{% macro task() -%}
    {%- set name = env_var('GREENWHITE_TASK', '') or 'replay' -%}
    {%- if name not in ('replay', 'workup') -%}
        {{ exceptions.raise_compiler_error("GREENWHITE_TASK must be replay or workup.") }}
    {%- endif -%}
    {{ return(name) }}
{%- endmacro %}


{% macro is_workup() -%}
    {{ return(task() == 'workup') }}
{%- endmacro %}


{#
    How long after admission the admission view ends. A work-up has only that view. Its default is
    the same as in configs/paths.yaml, which plain dbt does not read for this.
#}
{% macro cutoff_hours() -%}
    {%- set hours = (env_var('GREENWHITE_CUTOFF_HOURS', '') or '24') | int(-1) -%}
    {%- if hours < 0 -%}
        {{ exceptions.raise_compiler_error("GREENWHITE_CUTOFF_HOURS must be a number, like 24.") }}
    {%- endif -%}
    {{ return(hours if is_workup() else var('admission_view_hours')) }}
{%- endmacro %}
