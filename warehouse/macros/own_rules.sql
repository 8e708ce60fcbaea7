{#
    A post-hook for every seed. dbt loads seeds only from inside its project, so the user's copy of
    a rule table (in ./rules or GREENWHITE_RULES) replaces the rows afterwards.
#}
{% macro use_own_rules() -%}
    {%- set own = "own_rule_rows(" ~ sql_string(model.path) ~ ")" -%}
    {%- if execute and run_query('select ' ~ own ~ ' is not null')[0][0] -%}
        delete from {{ this }};
        insert into {{ this }}
        select
            {%- for column in adapter.get_columns_in_relation(this) %}
            nullif(cells[{{ loop.index }}], ''){{ ',' if not loop.last }}
            {%- endfor %}
        from (select unnest({{ own }}) as cells)
    {%- endif -%}
{%- endmacro %}
