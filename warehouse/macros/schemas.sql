{# dbt would prefix each schema with the target's name: `main_chart` instead of `chart`. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}


{# 'model.column' for each column that the YAML of a schema's models describes. #}
{% macro described_columns(schema_name) -%}
    ''
    {%- for node in (graph.nodes.values() if execute else []) if node.schema == schema_name -%}
        {%- for column in node.columns -%}
            , '{{ node.name }}.{{ column }}'
        {%- endfor -%}
    {%- endfor -%}
{%- endmacro %}


{% macro model_names(schema_name) -%}
    ''
    {%- for node in (graph.nodes.values() if execute else []) if node.schema == schema_name -%}
        , '{{ node.name }}'
    {%- endfor -%}
{%- endmacro %}
