{#
    dbt's own builds a table under another name and swaps it in, which takes longer than most small
    models do. DuckDB can replace one inside a transaction, so a failed model still changes nothing.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {%- if model.language != 'sql' -%}
        {{ return(dbt.materialization_table_duckdb()) }}
    {%- endif -%}
    {%- set existing, target = load_cached_relation(this), this.incorporate(type='table') -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main') -%}
        {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
        {{ create_table_as(false, target, compiled_code) }}
    {%- endcall %}
    {% do create_indexes(target) %}
    {{ run_hooks(post_hooks) }}
    {% do persist_docs(target, model) %}
    {{ adapter.commit() }}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}
