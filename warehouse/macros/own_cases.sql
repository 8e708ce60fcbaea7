{# A file of the user's own cases takes the place of MIMIC's tables, which then have no rows. #}

{% macro has_own_cases() -%}
    {{ return(env_var('GREENWHITE_CASES', '') != '') }}
{%- endmacro %}


{# The dbt plugin reads the file, whatever its layout, into one Parquet file. #}
{% macro read_cases(relation) -%}
    {%- if execute -%}
        {%- set staged = fromjson(run_query('select describe_cases()')[0][0]) -%}
        read_parquet(
            {{ sql_string(modules.re.sub('([*?[])', '[\\1]', staged.copy_path)) }},
            hive_partitioning = false
        )
    {%- else -%}
        {{ relation }}
    {%- endif -%}
{%- endmacro %}


{# The ICD-10 code in a label's key, which is empty if its words have none (see label_keys.py). #}
{% macro code_of(key) -%}
    split_part({{ key }}, '_', 1)
{%- endmacro %}


{# Without each "Diagnosis:", from the start of its sentence to the end of its line or list. #}
{% macro without_stated_diagnoses(text) -%}
    {{ replace_matches(
        text, '(?i)[^\\n.]*\\bdiagnos[ie]s[ \\t]*:\\s*[^\\n]*(?:\\n[ \\t]*(?:[-*•]|\\d+[.)])[^\\n]*)*', ''
    ) }}
{%- endmacro %}
