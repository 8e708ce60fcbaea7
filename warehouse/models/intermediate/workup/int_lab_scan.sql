-- The one scan of labevents. Results are joined by patient and time, as those from the ED have no
-- hadm_id, and only the first and last number of each kind in a period are kept. Other rows are
-- only counted. Words are among the keys and every aggregate is a number, which DuckDB can spill.
--
-- A result is known at its storetime. Without one it counts as known some hours after it was drawn.

{%- set number = '^[-+]?\\d*(?:[\\s\\pZ.,]?\\d)+(?:[eE][-+]?\\d+)?$' %}

with results as (
    select
        *,
        nullif(value, '___') as stated,
        case
            when storetime is null then charttime + to_hours({{ var('unstored_lab_hours') }})
            when charttime is not null then greatest(charttime, storetime)
        end as known_at
    from {{ ref('stg_labevents') }}
),

-- DuckDB takes a gzipped file for a few rows, and would hold all of it in memory to join it.
-- Unnested from one row, the periods look smaller still.
periods as (
    select unnest(every_period, recursive := true)
    from (select list(p) as every_period from {{ ref('int_lab_periods') }} as p)  -- noqa: AL05
),

placed as (
    select
        results.subject_id,
        periods.hadm_id,
        results.charttime is not null as is_dated,
        periods.period,
        {#- Orders results by when they were drawn, and then by id. #}
        epoch(results.charttime)::bigint * {{ var('lab_ids_per_second') }}
        + coalesce(results.labevent_id, 0) % {{ var('lab_ids_per_second') }} as place,
        results.known_at,
        results.valuenum,
        {%- for column in ('itemid', 'valueuom', 'ref_range_lower', 'ref_range_upper') %}
            if(periods.hadm_id is null, null, results.{{ column }}) as {{ column }},
        {%- endfor %}
        periods.hadm_id is not null and results.flag is not null as is_flagged,
        case
            when periods.hadm_id is null then null
            when
                results.valuenum is not null
                and (
                    results.stated is null
                    or try_cast(results.stated as double) is not null
                    or {{ matches('results.stated', number) }}
                )
                then null
            else coalesce(results.stated, left(results.comments, 200), '___')
        end as wording
    from results
    left join periods
        on
            results.subject_id = periods.subject_id
            and results.known_at >= periods.known_from
            and results.known_at < periods.known_before
            and results.charttime >= periods.drawn_from
)

select
    * exclude (place, known_at, valuenum),
    count(*) as row_count,
    min(place) as first_place,
    max(place) as last_place,
    arg_min(valuenum, place) as first_number,
    arg_max(valuenum, place) as last_number,
    max(known_at) as known_by
from placed
group by all
