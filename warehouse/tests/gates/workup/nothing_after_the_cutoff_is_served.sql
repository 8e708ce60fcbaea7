-- A work-up has one view, so every row of every mart counts. Arrival and the cut-off are worked out
-- again from the sources, so that a slip in int_stays is caught. A row without a time fails.

with evidence as (
    {{ chart_times() }}
),

arrivals as (
    select
        hadm_id,
        min(intime) as intime
    from {{ ref('stg_edstays') }}
    group by hadm_id
),

clocks as (
    select
        admissions.hadm_id,
        least(arrivals.intime, admissions.edregtime, admissions.admittime) as arrival,
        admissions.admittime + to_hours({{ cutoff_hours() }}) as cutoff
    from {{ ref('stg_admissions') }} as admissions
    left join arrivals on admissions.hadm_id = arrivals.hadm_id
)

select
    evidence.hadm_id,
    evidence.mart as found_in
from evidence
left join clocks on evidence.hadm_id = clocks.hadm_id
where
    not coalesce(
        evidence.exposure = 'admission'
        and evidence.collected <= clocks.cutoff
        and evidence.known <= clocks.cutoff
        and case evidence.admission_view
            when 'first_day' then true
            when 'before_arrival' then evidence.collected < clocks.arrival
            when 'before_admission' then evidence.collected < clocks.arrival::date
        end,
        false
    )
union all
select
    hadm_id,
    section as found_in
from {{ ref('audit_served_text') }}
where exposure != 'admission'
