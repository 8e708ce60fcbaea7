{#
    Puts the ids, numbers and dates of a table that another program saved back into MIMIC's spelling:
    20,000,000 becomes 20000000, and 3/14/50 1:05 PM becomes 2150-03-14 13:05:00. A value that could
    mean two things is refused by file, line and column.

    `cells` has the table's columns as text, and each row's `source_line`. `patients` has subject_id
    and anchor_year. `greenwhite synth` renders this file without dbt, so it calls no other's macros.
#}
{% macro respelt(file, cells, patients) -%}
(
    with cells as not materialized (select * from {{ cells }}),

    {% if file.times -%}
    {{ date_steps(file) }},

    anchors as (
        select subject_id::bigint as anchor_id, min(anchor_year::bigint) as patient_year
        from {{ patients }}
        group by all
    ),
    {%- endif %}

    spellings as (
        select count(*) as row_count
            {%- for column in file.integers %},
            list(distinct length("{{ column }}"))
                filter (regexp_full_match("{{ column }}", '\d+')) as lengths_of_{{ column }}
            {%- endfor %}
            {%- for name, mark in ({'comma': ',', 'point': '.'} if file.numbers else {}).items() %},
            bool_or(
                {%- for column in file.numbers %}
                {{ shows_decimal_mark(column, mark) }}{{ " or" if not loop.last }}
                {%- endfor %}
            ) is true as has_decimal_{{ name }}
            {%- endfor %}
        from cells
    ),

    numbered as (
        select cells.*
            {%- for column in file.integers + file.numbers %}
            {{ "replace (" if loop.first else "," }}
            {{ respelt_number(file, column) if column in file.numbers else respelt_integer(file, column) }}
                as "{{ column }}"{{ ")" if loop.last }}
            {%- endfor %}
        from cells cross join spellings
    )

    select numbered.*
        {%- for column in file.times %}
        {{ "replace (" if loop.first else "," }}
        {{ respelt_time(file, column) }} as "{{ column }}"{{ ")" if loop.last }}
        {%- endfor %}
    from numbered
    {%- if file.times %}
    left join anchors on numbered.subject_id::bigint = anchors.anchor_id
    {%- endif %}
    {%- for column in file.times %}
    left join dates as {{ column }}_as on numbered."{{ column }}" = {{ column }}_as.written
    {%- endfor %}
)
{%- endmacro %}


{# Only a number or a date is quoted: in a row that has slipped, the value may be a patient's text. #}
{% macro refuse_value(file, line, column, value, cause) -%}
    error(concat(
        '{{ file.path | replace("'", "''") }}, {{ "row" if file.parquet_parts else "line" }} ',
        {{ line }}, ', column ', {{ column }}, ': ',
        if(
            regexp_full_match({{ value }}, '[\d\s\pZ.,:/+eETZAPM-]{1,30}'),
            '"' || {{ value }} || '"', 'the text there'
        ),
        ' ', {{ cause }}, '.'
    ))
{%- endmacro %}


{% macro respelt_integer(file, column) -%}
    {%- set cell = '"' ~ column ~ '"' -%}
    {%- set number = "try_cast(replace(" ~ cell ~ ", ',', '.') as decimal(38, 20))" -%}
    {%- set digits = "length(" ~ number ~ "::bigint::varchar)" -%}
    case
        when {{ cell }} is null then null
        when regexp_full_match({{ cell }}, '-?\d{1,18}(\.0+)?')
            then split_part({{ cell }}, '.', 1)::bigint
        -- +7, 7,0 and 20,000,000
        when regexp_full_match({{ cell }}, '\+?\d{1,18}([.,]0+)?')
            then regexp_extract({{ cell }}, '\d+')::bigint
        when regexp_full_match({{ cell }}, '\+?\d{1,3}([\s\pZ,.'']\d{3}){2,5}([.,]0+)?')
            then regexp_replace(
                regexp_extract({{ cell }}, '(\d{1,3}(\D\d{3}){2,5})([.,]0+)?$', 1), '\D', '', 'g'
            )::bigint
        when
            not regexp_full_match({{ cell }}, '\d([.,]\d{1,20})?[eE]\+?(0?\d|1[0-7])')
            or {{ number }} % 1 != 0
            then {{ refuse_value(file, 'source_line', "'" ~ column ~ "'", cell, "'is not a whole number'") }}
        -- Java's 2.5E7 only drops zeros. So does R's 2.5e+07, among ids that are spelt in full.
        -- Excel's 2.5E+07 is rounded, unless it shows every digit.
        when
            not contains({{ cell }}, '+')
            or (contains({{ cell }}, 'e+') and {{ digits }} in lengths_of_{{ column }})
            or greatest(1, length(regexp_replace({{ cell }}, '^[0.,]+|[.,]|[eE].*', '', 'g')))
            >= {{ digits }}
            then {{ number }}::bigint
        else {{ refuse_value(
            file, 'source_line', "'" ~ column ~ "'", cell,
            "'has lost digits. Export the column as text or whole numbers'"
        ) }}
    end::varchar
{%- endmacro %}


{# 98,6 and 1.200,5 have a decimal comma. 1,015 could be a thousand and fifteen. #}
{% macro shows_decimal_mark(column, mark) -%}
    (
        regexp_matches("{{ column }}", '[{{ mark }}]\d+([eE][-+]?\d+)?$')
        and not regexp_full_match("{{ column }}", '-?[1-9]\d{0,2}([{{ mark }}]\d{3})+')
    )
{%- endmacro %}


{% macro respelt_number(file, column) -%}
    {%- set cell = '"' ~ column ~ '"' -%}
    {%- set digits = "regexp_replace(" ~ cell ~ ", '[\\s\\pZ'']', '', 'g')" -%}
    {%- set shape = "'[-+]?(\\d*|[1-9]\\d{0,2}([\\s\\pZ''%s]\\d{3})+)([%s]\\d+)?([eE][-+]?\\d+)?'" -%}
    {%- set with_point = "regexp_full_match(" ~ cell ~ ", " ~ shape % (',', '.') ~ ")" -%}
    {%- set with_comma = "regexp_full_match(" ~ cell ~ ", " ~ shape % ('.', ',') ~ ")" -%}
    case
        when {{ cell }} is null then null
        when not ({{ with_point }} or {{ with_comma }}) or not regexp_matches({{ cell }}, '^[-+.,]*\d')
            then {{ refuse_value(file, 'source_line', "'" ~ column ~ "'", cell, "'is not a number'") }}
        when not {{ with_point }} or ({{ with_comma }} and has_decimal_comma and not has_decimal_point)
            then replace(replace({{ digits }}, '.', ''), ',', '.')
        when not {{ with_comma }} or not contains({{ cell }}, ',') or (has_decimal_point and not has_decimal_comma)
            then replace({{ digits }}, ',', '')
        else {{ refuse_value(
            file, 'source_line', "'" ~ column ~ "'", cell,
            "'may have a decimal comma or thousands, and the other numbers do not settle it'"
        ) }}
    end
{%- endmacro %}


{# Ends in `dates`: a row for each distinct date of the file that is not in MIMIC's spelling. #}
{% macro date_steps(file) -%}
    {#- MIMIC's times have no zone. One that an export added is dropped, and the clock time kept. #}
    {%- set clock = '[t\\s,:]+(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)?\\s*(?:([ap])\\.?m\\.?)?'
        ~ '\\s*(?:z|utc|[a-z]{2,3}t)?\\s*(?:[+-]\\d\\d(?::?\\d\\d){0,2})?$' -%}
    odd_dates as (
        select written, min({'line': source_line, 'name': column_name}) as place
        from (
            unpivot (select source_line, "{{ file.times | join('", "') }}" from cells)
            on columns(* exclude (source_line)) into name column_name value written
        )
        where not coalesce(
            written like '____-__-__%' and length(written) <= 19
            and try_cast(written as timestamp)::varchar in (written, written || ' 00:00:00'),
            false
        )
        group by written
    ),

    -- "Sat Mar 14th 13:05:00 2150" has the day "mar 14 2150" and the clock 13:05:00.
    days_and_clocks as (
        select
            *,
            regexp_replace(
                regexp_replace(lower(written), '\pZ', ' ', 'g'),
                '( \d\d:\d\d:\d\d)( \d{4})\b', '\2\1'
            ) as tidied,
            regexp_extract(tidied, '{{ clock }}', ['hour', 'minute', 'second', 'half']) as clock,
            regexp_replace(
                regexp_replace(tidied, '{{ clock }}', ''),
                '\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(\d)(?:st|nd|rd|th)\b', '\1', 'g'
            ) as day_text
        from odd_dates
    ),

    day_words as (
        select
            *,
            regexp_extract_all(
                regexp_replace(day_text, '^(\d{4})(\d\d)(\d\d)$', '\1-\2-\3'), '\d+|[\pL_]+|:'
            ) as words
        from days_and_clocks
    ),

    day_numbers as (
        select
            *,
            {%- for n in (1, 2) %}
            list_position(
                split('jan feb mar apr may jun jul aug sep oct nov dec', ' '), words[{{ n }}][:3]
            ) as month_{{ n }},
            coalesce(month_{{ n }}::varchar, words[{{ n }}]) as part_{{ n }},
            {%- endfor %}
            length(written) <= 60 and length(words) = 3
            and regexp_full_match(part_1 || part_2 || words[3], '\d+') as has_three_numbers,
            case
                when length(part_1) = 4 then 'year first'
                when month_2 is not null then 'day first'
                when month_1 is not null then 'month first'
                when regexp_full_match(day_text, '\d+\. ?\d+\. ?\d+') then 'day first'
            end as own_order
        from day_words
    ),

    -- Each date under every order that it leaves open.
    readings as (
        select
            written, place, clock, own_order, has_three_numbers, date_order,
            [part_1, part_2, words[3]] as parts,
            length(parts[year_at]) as year_digits,
            try_cast(parts[year_at] as integer) as year,
            try_cast(parts[month_at] as integer) as month,
            try_cast(parts[day_at] as integer) as day,
            coalesce(
                has_three_numbers and year_digits in (2, 4)
                and month between 1 and 12 and day between 1 and 31,
                false
            ) as fits
        from day_numbers
        inner join (values ('month first', 3, 1, 2), ('day first', 3, 2, 1), ('year first', 1, 2, 3))
            as orders (date_order, year_at, month_at, day_at)
            on coalesce(own_order, date_order) = date_order
    ),

    -- 13/04/2150 rules out month first, for the whole file.
    open_readings as (
        select * from readings
        where own_order is null
        qualify bool_or(fits) over (partition by written)
    ),

    orders as (
        select date_order, min({'at': place, 'written': written}) filter (not fits) as misfit
        from open_readings
        group by date_order
    ),

    doubts as (
        select written, place, string_agg(date_order, ' or ' order by date_order) as choices
        from open_readings
        where date_order in (select date_order from orders where misfit is null)
        group by written, place
        having count(distinct (year, month, day)) > 1
        order by place
        limit 1
    ),

    -- Refused here and not row by row, so that no filter can hide the date that disagrees.
    file_order as (
        select
            case
                when misfit is not null then {{ refuse_value(
                    file, 'misfit.at.line', 'misfit.at.name', 'misfit.written',
                    "'is not a date, ' || date_order"
                ) }}
                when choices is not null then {{ refuse_value(
                    file, 'place.line', 'place.name', 'written',
                    "'may be ' || choices || ', and no date in the file settles it. "
                    ~ "Write dates as YYYY-MM-DD'"
                ) }}
                else date_order
            end
        from (select * from orders order by misfit desc nulls first, date_order limit 1)
        left join doubts on true
    ),

    dates as (
        select
            written, year_digits, year, month, day, fits,
            try_cast(clock.hour as integer) as hour,
            case
                when hour is null then 0
                when
                    hour <= if(clock.half = '', 23, 12) and clock.minute < '60' and clock.second < '60'
                    then 3600 * if(clock.half = '', hour, hour % 12 + if(clock.half = 'p', 12, 0))
                    + 60 * clock.minute::integer + ('0' || clock.second)::integer
            end as seconds,
            -- Excel cuts a day number to the cell's width, which blurs a minute by a few seconds.
            try_cast(replace(regexp_extract(written, '^\d{5,6}([.,]\d+)?$'), ',', '.') as double)
            * 86400 as serial,
            timestamp '1899-12-30' + to_seconds(if(
                abs(serial - round_even(serial / 60, 0) * 60)
                <= 43200 / 10 ** length(regexp_extract(written, '[.,](\d+)', 1)),
                round_even(serial / 60, 0) * 60, round_even(serial, 0)
            )) as excel_time
        from readings
        where date_order = coalesce(own_order, (select * from file_order), 'day first')
    )
{%- endmacro %}


{# What a date leaves to its patient: the century, and whether a day number can be Excel's. #}
{% macro respelt_time(file, column) -%}
    {%- set cell, date = 'numbered."' ~ column ~ '"', column ~ '_as' -%}
    coalesce(
        case
            when {{ date }}.written is null then {{ cell }}
            -- R, SAS and Stata count days too, but from 1960 or 1970.
            when abs(year({{ date }}.excel_time) - patient_year) <= 30
                then {{ date }}.excel_time::varchar
            when {{ date }}.fits then (try(make_date(
                if(
                    {{ date }}.year_digits = 4, nullif({{ date }}.year, 0),
                    patient_year - 50 + (({{ date }}.year - patient_year + 50) % 100 + 100) % 100
                ),
                {{ date }}.month, {{ date }}.day
            )) + to_seconds({{ date }}.seconds))::varchar
        end,
        {%- set cause %}
            case
                when {{ date }}.seconds is null then 'has an impossible time of day'
                when
                    patient_year is null
                    and ({{ date }}.serial is not null or {{ date }}.fits and {{ date }}.year_digits = 2)
                    then 'does not state its century, and the patient has no anchor_year'
                when {{ date }}.serial is not null
                    then 'is not an Excel date near the patient''s anchor_year'
                else 'is not a date'
            end
        {%- endset %}
        case when {{ cell }} is not null
            then {{ refuse_value(file, 'source_line', "'" ~ column ~ "'", cell, cause) }}
        end
    )
{%- endmacro %}
