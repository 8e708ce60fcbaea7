{#
    What the masker, the gates and the audit know about the chart marts. All of it comes from each
    mart's columns and `meta`, which models/marts/chart/_chart.yml explains.
#}

{# The model that holds a kind of evidence at a stage: unmasked, masked or served. #}
{% macro stage_model(kind, stage) -%}
    {%- set prefix = {'unmasked': 'int_', 'masked': 'int_sanitized_', 'served': 'chart_'}[stage] -%}
    {{ var('chart_marts')[kind][stage] or prefix ~ kind }}
{%- endmacro %}


{% macro chart_mart(kind) -%}
    {%- set node = graph.nodes['model.' ~ project_name ~ '.chart_' ~ kind] -%}
    {%- set meta = node.config.meta -%}
    {%- set not_text = '(?i)(u?(tiny|small|big|huge)?int(eger)?|double|float|decimal[(\\d, )]*'
        ~ '|boolean|date|timestamp)$' -%}
    {%- set exempt = ['exposure', 'evidence_view'] + meta.get('never_masked', [])
        + (meta.get('same_for_everybody', []) if is_workup() else []) -%}
    {%- set texts = [] -%}
    {%- for name, column in node.columns.items() if name not in exempt -%}
        {%- do texts.append(name) if not modules.re.match(not_text, column.data_type or '') -%}
    {%- endfor -%}
    {%- if 'evidence_view' in node.columns -%}
        {%- set exposure = "if(evidence_view = 'admission', 'admission', 'hindsight')" -%}
    {%- else -%}
        {%- set exposure = 'exposure' if 'exposure' in node.columns else "'admission'" -%}
    {%- endif -%}
    {{ return(dict(meta, columns=node.columns, texts=texts, exposure=exposure)) }}
{%- endmacro %}


{#
    The union of what the caller selects from each mart at a stage. dbt has no graph yet when it
    works out the order of models, so at that point only the refs are given.
#}
{% macro from_each_mart(stage) -%}
    {%- set selects = [] -%}
    {%- set marts = var('chart_marts') -%}
    {%- for kind in marts
        if (is_workup() or marts[kind]['task'] != 'workup')
        and (has_own_cases() or marts[kind]['source'] != 'cases') -%}
        {%- set relation = ref(stage_model(kind, stage)) -%}
        {%- do selects.append(caller(chart_mart(kind), relation) | trim if execute else 'select 1') -%}
    {%- endfor -%}
    {{ selects | select | join('\nunion all\n') }}
{%- endmacro %}


{# A whole int_sanitized_ model: the columns of the kind's mart, with every text masked.
   A work-up keeps no hindsight. #}
{% macro masked(kind) -%}
    {%- set mart = chart_mart(kind) if execute else {'columns': ['hadm_id'], 'texts': [], 'exposure': 'exposure'} -%}
    select
        {%- for column in mart.columns %}
        {{ mask(column) if column in mart.texts else column }} as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref(stage_model(kind, 'unmasked')) }}
    inner join {{ ref('int_codes_to_mask') }} using (hadm_id)
    {%- if is_workup() %}
    where {{ mart.exposure }} = 'admission'
    {%- endif %}
{%- endmacro %}


{# Every text of every chart at a stage, as (hadm_id, tool, section, exposure, text). #}
{% macro chart_text(stage) -%}
    {%- call(mart, relation) from_each_mart(stage) -%}
        {%- for column in (mart.texts[:1] if mart.read_together else mart.texts) %}
            {{ 'union all' if not loop.first }}
            select
                hadm_id,
                {{ sql_string(mart.tool) }} as tool,
                {%- if mart.note_type and column == 'text' %}
                section,
                {%- else %}
                {{ sql_string(mart.read_together or mart.get('audited_as', {}).get(column, column)) }}
                    as section,
                {%- endif %}
                {{ mart.exposure }} as exposure,
            {%- if mart.read_together %}
                string_agg(concat_ws(' ', {{ mart.texts | join(', ') }}), '. ' order by entry_number)
                    as text
            from {{ relation }}
            group by all
            {%- else %}
                {{ column }}::varchar as text
            from {{ relation }}
            where {{ column }} is not null
                {%- if mart.note_type and stage != 'served' %}
                and note_type = {{ sql_string(mart.note_type) }}
                {%- endif %}
                {%- if mart.note_type and stage == 'masked' %}
                and {{ has_body('text', 'keeps_header') }}
                {%- endif %}
            {%- endif %}
        {%- endfor -%}
    {%- endcall -%}
{%- endmacro %}


{# When each served row was collected and known, and what its mart allows in the admission view.
   Own cases have no times, so only theirs may lack one. #}
{% macro chart_times() -%}
    {%- call(mart, relation) from_each_mart('served') -%}
        {%- if mart.time %}
            select
                '{{ relation.identifier }}' as mart,
                hadm_id,
                {{ mart.exposure }} as exposure,
                {{ mart.time }} as collected,
                {{ mart.known or mart.time }} as known,
                {{ sql_string(mart.admission_view or 'first_day') }} as admission_view
            from {{ relation }}
            {{ 'where collected is not null' if has_own_cases() }}
        {%- endif -%}
    {%- endcall -%}
{%- endmacro %}


{# Every served part of a note. #}
{% macro chart_note_parts() -%}
    {%- call(mart, relation) from_each_mart('served') -%}
        {%- if mart.note_type %}
            select hadm_id, {{ sql_string(mart.note_type) }} as note_type, note_id, part, section, text
            from {{ relation }}
        {%- endif -%}
    {%- endcall -%}
{%- endmacro %}
