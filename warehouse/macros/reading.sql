{#
    Reading source files. The dbt plugin finds each file and reads its header. A file in MIMIC's own
    spelling is scanned once, in place. Anything else raises "not plainly written". `greenwhite build`
    then copies the table's cells to Parquet, and respelling.sql reads the ids and dates in them.
#}

{% macro sql_string(value) -%}
    '{{ value | replace("'", "''") }}'
{%- endmacro %}

{% macro sql_strings(values) -%}
    {% for value in values %}{{ sql_string(value) }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}


{% macro describe_source(table) -%}
    {{ run_query("select describe_source('" ~ table ~ "')")[0][0] }}
{%- endmacro %}


{# A source's declared columns, all as text, without blank rows. An absent file gives no rows. #}
{% macro read_source(relation) -%}
    {{ read_table(relation.identifier) if execute else relation }}
{%- endmacro %}

{% macro read_table(table) -%}
    {%- set file = fromjson(describe_source(table)) -%}
    {%- if file.problem -%}
        {{ exceptions.raise_compiler_error(file.problem) }}
    {%- elif file.warning -%}
        {{ log(file.warning, info=true) }}
    {%- endif -%}
    (
        select
            {%- for column, position in file.positions.items() %}
            {% if position is none -%}
                null::varchar
            {%- elif file.clean_copy -%}
                "{{ column }}"
            {%- else -%}
                {{ without_null_words(file, column) }}
            {%- endif %} as "{{ column }}"{{ "," if not loop.last }}
            {%- endfor %}
        {% if not file.patterns -%}
        where false
        {%- elif file.clean_copy -%}
        {%- set copy = "read_parquet(" ~ sql_strings(file.patterns) ~ ", hive_partitioning = false)" -%}
        from {{ respelt(file, copy, anchor_years() if file.times else '') }}
        {%- else -%}
        from {{ scan_parquet(file) if file.parquet_parts else scan_csv(file) }}
        where case
            {%- if not file.parquet_parts %}
            when {{ swallows_rows(file) }} then error('a quote is not plainly written')
            {%- endif %}
            {%- for column in file.null_words %}
            when {{ without_null_words(file, column) }} is not null then true
            {%- endfor %}
        end
        {%- endif %}
    )
{%- endmacro %}

{# Not a ref to stg_patients: dbt fixes the graph before it knows which files need this. #}
{% macro anchor_years() -%}
    (
        select
            {{ as_integer('subject_id') }} as subject_id,
            {{ as_integer('anchor_year') }} as anchor_year
        from {{ read_table('patients') }}
    )
{%- endmacro %}

{# Most cells start with a digit, which is far quicker to see than that they are not in a list. #}
{% macro without_null_words(file, column) -%}
    {%- set cell = "field_" ~ file.positions[column] ~ "::varchar" -%}
    case
        when {{ cell }} >= '0' and {{ cell }} < ':' then {{ cell }}
        when not contains([{{ sql_strings(file.null_words[column]) }}], {{ cell }}) then {{ cell }}
    end
{%- endmacro %}

{# A stray pair of quotes is valid CSV, but turns the rows between them into one value. #}
{% macro swallows_rows(file) -%}
    {%- set row = '\\n[\\w.-]*(?:[' ~ file.delimiter ~ '][^\\n]*?){2}' -%}
    {%- for n in file.one_line_positions -%}
        case when contains(field_{{ n }}, chr(10)) then {{ matches("field_" ~ n, row) }} end or
    {% endfor -%}
    false
{%- endmacro %}

{# Nothing is left to DuckDB's sniffer, which has misread MIMIC's doubled quotes. #}
{% macro scan_csv(file) -%}
    read_csv(
        {{ sql_strings(file.patterns) }},
        auto_detect = false, header = true,
        delim = {{ sql_string(file.delimiter) }}, quote = '"', escape = '"',
        compression = '{{ "gzip" if file.gzipped else "none" }}', hive_partitioning = false,
        columns = { {%- for _ in file.columns %}'field_{{ loop.index0 }}': 'varchar', {% endfor -%} }
    )
{%- endmacro %}

{% macro scan_parquet(file) -%}
    read_parquet([{{ sql_strings(file.patterns) }}], hive_partitioning = false)
        as parts ({% for _ in file.columns %}field_{{ loop.index0 }}{{ ", " if not loop.last }}{% endfor %})
{%- endmacro %}


{# The value is left out of the message: in a row that has slipped, it may be a patient's text. #}
{% macro not_plain(column) -%}
    error('column {{ column }} is not plainly written; `greenwhite build` reads it or says why not')
{%- endmacro %}

{# A bare cast would round 1.5, and take 2.0E+07 for an id. #}
{% macro as_integer(column) -%}
    case
        when {{ column }} is null then null
        when try_cast({{ column }} as bigint)::varchar = {{ column }} then {{ column }}::bigint
        when {{ matches(column, '^-?[0-9]{1,18}\\.0+$') }} then {{ column }}::bigint
        else {{ not_plain(column) }}
    end
{%- endmacro %}

{# A bare cast would take inf and nan. #}
{% macro as_number(column) -%}
    case
        when {{ column }} is null then null
        when isfinite(try_cast({{ column }} as double)) then {{ column }}::double
        else {{ not_plain(column) }}
    end
{%- endmacro %}

{# A bare cast would read 02/03/80 as the year 2, and 1:00 PM as one in the morning. #}
{% macro as_timestamp(column) -%}
    case when {{ column }} is not null then coalesce(
        case
            when {{ column }} like '____-__-__ __:__:__' or {{ column }} like '____-__-__'
                then try_cast({{ column }} as timestamp)
        end,
        {{ not_plain(column) }}
    ) end
{%- endmacro %}

{% macro as_date(column) -%}
    cast({{ as_timestamp(column) }} as date)
{%- endmacro %}

{# DuckDB's trim decodes every character, so it is kept for the few cells that need it. #}
{% macro as_text(column) -%}
    case
        when
            {{ column }} >= '!' and {{ column }} < '~'
            and not ends_with({{ column }}, ' ') and not ends_with({{ column }}, chr(160))
            then {{ column }}
        else nullif(trim({{ column }}), '')
    end
{%- endmacro %}

{% macro as_code(column) -%}
    nullif(upper(replace({{ as_text(column) }}, '.', '')), '')
{%- endmacro %}

{# A code of fixed width gets back the leading zeros that a spreadsheet took. #}
{% macro zero_padded(column, width) -%}
    lpad(split_part(trim({{ column }}), '.', 1), {{ width }}, '0')
{%- endmacro %}

{% macro as_hcpcs_code(column) -%}
    case
        when {{ matches(column, '^ *\\d{1,5}(?:\\.0)? *$') }} then {{ zero_padded(column, 5) }}
        else {{ as_code(column) }}
    end
{%- endmacro %}

{# ICD-10-PCS 041E093 may have become 4.10E+94. It keeps that value, for the dictionary to match. #}
{% macro as_procedure_code(column, version) -%}
    case
        when {{ as_integer(version) }} != 10 then {{ as_code(column) }}
        when {{ matches(column, '^ *\\d{1,7}(?:\\.0)? *$') }} then {{ zero_padded(column, 7) }}
        when contains({{ column }}, '+') then upper(replace(trim({{ column }}), ',', '.'))
        else {{ as_code(column) }}
    end
{%- endmacro %}

{# Stops the build at a code that can no longer be told from another. #}
{% macro refuse_code(relation, code) -%}
    error(
        {{ sql_string(fromjson(describe_source(relation.identifier)).path if execute else '') }}
        || ', column icd_code: "' || left({{ code }}, 12) || '" cannot be matched to one code, as '
        || 'this table or its dictionary was saved with codes as numbers. Export them as text.'
    )
{%- endmacro %}


{# How many rows have no partner in `other`. Null where there are no columns to join on. #}
{% macro count_unmatched(model, columns, other, other_columns, condition='true') -%}
    {%- if columns -%}
    (
        select count(*)
        from (select * from {{ model }} where {{ condition }}) as own
        anti join {{ other }} as other on
        {%- for column in columns %}
            own.{{ column }} = other.{{ other_columns[loop.index0] }}{{ " and" if not loop.last }}
        {%- endfor %}
    )
    {%- else -%}
    null
    {%- endif -%}
{%- endmacro %}
