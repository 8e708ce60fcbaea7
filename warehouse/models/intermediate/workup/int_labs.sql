-- Each item that was measured in a visit has its first result, its latest if that is another, and
-- the last that was known before arrival. The laboratory says whether a result is abnormal, and the
-- range in which direction.

with items as (
    select * from {{ ref('stg_d_labitems') }}
    where
        label is not null
        and not exists (
            select 1 from {{ ref('lab_wordings') }}
            where meaning = 'no_test' and regexp_matches(label, pattern, 'i')  -- noqa: RF02
        )
),

results as not materialized (
    select
        scan.*,
        cohort.stay_start
    from {{ ref('int_lab_scan') }} as scan
    inner join {{ ref('int_cohort') }} as cohort on scan.hadm_id = cohort.hadm_id
    where
        scan.wording is null
        or scan.wording in (select kept.wording from {{ ref('int_lab_wordings') }} as kept)
),

firsts as (
    select * from results
    where period = 'visit'
    qualify first_place = min(first_place) over (partition by hadm_id, itemid)
),

latests as (
    select * from results
    where period = 'visit'
    window item as (partition by hadm_id, itemid)
    qualify last_place = max(last_place) over item and last_place > min(first_place) over item
),

-- A result is the last one known from the next arrival on, until a later one takes its place.
baselines as (
    select * from results
    where period = 'before'
    qualify last_place = max(last_place) over (partition by subject_id, itemid order by stay_start)
),

readings as (
    select
        *,
        'first' as reading
    from firsts
    union all by name
    select
        *,
        'latest' as reading
    from latests
    union all by name
    select
        baselines.* replace (firsts.hadm_id as hadm_id, firsts.stay_start as stay_start),
        'before' as reading
    from firsts
    asof inner join baselines
        on
            firsts.subject_id = baselines.subject_id
            and firsts.itemid = baselines.itemid
            and firsts.stay_start >= baselines.stay_start
),

measured as (
    select
        *,
        if(reading = 'first', first_place, last_place) // {{ var('lab_ids_per_second') }} as drawn,
        if(reading = 'first', first_number, last_number) as amount
    from readings
)

select
    measured.hadm_id,
    measured.itemid,
    measured.reading,
    items.label as test,
    items.fluid,
    items.category,
    measured.known_by,
    round((measured.drawn - epoch(measured.stay_start)) / 3600, 1) as hours,
    if(measured.wording is null, measured.amount, null) as valuenum,
    wordings.standard as standard_result,
    wordings.free_text,
    nullif(measured.valueuom, 'N/A') as unit,
    measured.ref_range_lower,
    measured.ref_range_upper,
    case
        when not (measured.is_flagged or coalesce(wordings.is_starred, false)) then null
        when measured.amount > measured.ref_range_upper then 'high'
        when measured.amount < measured.ref_range_lower then 'low'
        else 'abnormal'
    end as flag
from measured
inner join items on measured.itemid = items.itemid
left join {{ ref('int_lab_wordings') }} as wordings on measured.wording = wordings.wording
