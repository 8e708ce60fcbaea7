{#
    audit.gate_stamp has a row only while the warehouse is known to be safe to serve: every seed,
    model and test has passed, and none before something that it depends on. So
    `dbt build --select x+` earns the stamp again, and `dbt build --select x` does not.
#}

{% macro clear_gate_stamp() -%}
    create schema if not exists audit;
    create or replace table audit.gate_stamp (passed_at timestamp, inputs varchar, cohort varchar);
    create table if not exists audit.passed_nodes (node varchar, run_number integer);
    delete from audit.passed_nodes
    where node in ('' {%- for node in selected_resources %}, '{{ node }}'{% endfor %})
{%- endmacro %}


{% macro write_gate_stamp(results) -%}
    {%- set required = [] -%}
    {#- The error-correction models are disabled here, but dbt leaves their tests in the graph. -#}
    {%- for node in (graph.nodes.values() if execute else []) if 'medcorr' not in node.original_file_path -%}
        {%- set subject = graph.nodes.get(node.get('attached_node'), node) -%}
        {%- if node.resource_type in ('seed', 'model', 'test') and node.config.enabled and 'python_rules' not in subject.tags -%}
            {%- for parent in [node.unique_id] + node.depends_on.get('nodes', []) -%}
                {%- if not parent.startswith('source.') -%}
                    {%- do required.append("('" ~ node.unique_id ~ "', '" ~ parent ~ "')") -%}
                {%- endif -%}
            {%- endfor -%}
        {%- endif -%}
    {%- endfor -%}
    {%- set passed = [] -%}
    {%- for result in results or [] -%}
        {%- set warned_gate = result.status == 'warn' and 'gate' in result.node.tags -%}
        {%- if result.status in ('success', 'pass', 'warn') and not warned_gate -%}
            {%- do passed.append("'" ~ result.node.unique_id ~ "'") -%}
        {%- endif -%}
    {%- endfor -%}
    {%- if required and passed -%}
        insert into audit.passed_nodes
        select unnest([{{ passed | join(', ') }}]), (
            select coalesce(max(run_number), 0) + 1 from audit.passed_nodes
        );
        insert into audit.gate_stamp (passed_at)
        select now()
        where not exists (
            select 1
            from (values {{ required | join(', ') }}) as edges (node, parent)
            left join audit.passed_nodes as nodes on edges.node = nodes.node
            left join audit.passed_nodes as parents on edges.parent = parents.node
            where coalesce(nodes.run_number < parents.run_number, true)
        )
    {%- endif -%}
{%- endmacro %}
