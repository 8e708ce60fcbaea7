{#
    `greenwhite build --cohort` builds some admissions only. The criteria are those of
    `run --cohort`, so Python judges them: see cohort_build.py.
#}

{% macro has_cohort() -%}
    {{ return(env_var('GREENWHITE_COHORT_PLAN', '') != '') }}
{%- endmacro %}

{% macro cohort_has(criterion) -%}
    {{ has_cohort() and fromjson(env_var('GREENWHITE_COHORT_PLAN')).cohort[criterion] is not none }}
{%- endmacro %}


{#
    Whether a row's hadm_id goes on at a step, among the `admissions` that meet `condition`.
    Only the first step asks more of an admission than its ids.
#}
{% macro goes_on(step, admissions, condition='true') -%}
    {%- if has_cohort() -%}
        hadm_id in (
            select unnest(choose_admissions('{{ step }}', to_json(list(offered))::varchar))
            from (
                select {{ '*' if step == 'meet' else 'hadm_id, subject_id' }}
                from {{ admissions }}
                where {{ condition }}
            ) as offered
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
