{# Stops dbt before it builds anything if some evidence could reach a chart without the gates. #}
{% macro check_chart_marts() -%}
    {%- set faults = [] -%}
    {%- for node in (graph.nodes.values() if execute else []) if node.resource_type == 'model' -%}
        {%- set parents = node.refs | map(attribute='name') | list -%}
        {%- if node.schema == 'chart' or node.name.startswith('chart_') -%}
            {%- set found = chart_mart_faults(node, parents) -%}
        {%- elif node.schema == 'episode' -%}
            {%- set found = episode_view_faults(node, parents) -%}
        {%- endif -%}
        {%- for fault in found or [] -%}
            {%- do faults.append(node.name ~ ' ' ~ fault ~ '.') -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- if faults -%}
        {{ exceptions.raise_compiler_error(
            'Evidence would skip the leakage gates.\n' ~ faults | sort | join('\n')
        ) }}
    {%- endif -%}
{%- endmacro %}


{% macro chart_mart_faults(node, parents) -%}
    {%- set kind = node.name.removeprefix('chart_') -%}
    {%- if node.schema != 'chart' or kind == node.name -%}
        {{ return(['must be named chart_<kind> and lie in models/marts/chart']) }}
    {%- elif kind not in var('chart_marts') -%}
        {{ return(['is not listed under chart_marts in dbt_project.yml']) }}
    {%- endif -%}
    {%- set mart = chart_mart(kind) -%}
    {%- set masked_name = stage_model(kind, 'masked') -%}
    {%- set masked_macros = graph.nodes['model.' ~ project_name ~ '.' ~ masked_name].depends_on.macros -%}
    {%- set types = mart.columns.values() | map(attribute='data_type') | map('lower') | list -%}
    {%- set requirements = {
        'needs an enforced contract': node.config.contract.enforced,
        'needs meta.tool': mart.tool or not mart.texts,
        'needs meta.time': mart.time or (mart.untimed and 'date' not in types and 'timestamp' not in types),
        'has an unknown meta.admission_view':
            mart.get('admission_view', 'first_day')
            in ('first_day', 'before_admission', 'before_arrival', 'never'),
        'must select from ' ~ masked_name: masked_name in parents,
        'must use without_set_aside()': 'audit_set_aside' in parents,
        'has text that ' ~ masked_name ~ ' does not mask':
            not mart.texts or masked_macros | select('in', [
                'macro.' ~ project_name ~ '.mask', 'macro.' ~ project_name ~ '.masked'
            ]) | list,
    } -%}
    {{ return(requirements.items() | rejectattr(1) | map('first') | list) }}
{%- endmacro %}


{% macro episode_view_faults(node, parents) -%}
    {%- set faults = ['may read only chart marts, not a source'] if node.sources else [] -%}
    {%- for parent in parents if not parent.startswith('chart_') -%}
        {%- do faults.append('may read only chart marts, not ' ~ parent) -%}
    {%- endfor -%}
    {{ return(faults) }}
{%- endmacro %}
