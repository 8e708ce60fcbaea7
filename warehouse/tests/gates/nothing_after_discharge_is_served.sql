-- The stay's end is worked out again from the source, so that a slip in int_stays is caught.

with evidence as (
    select
        'radiology' as kind,
        hadm_id,
        charttime as collected
    from {{ ref('chart_radiology_reports') }}
    union all
    select
        'microbiology' as kind,
        hadm_id,
        coalesce(charttime, chartdate) as collected
    from {{ ref('chart_microbiology') }}
    union all
    select
        'procedure' as kind,
        hadm_id,
        chartdate as collected
    from {{ ref('chart_procedures') }}
    union all
    select
        'measurement' as kind,
        hadm_id,
        chartdate as collected
    from {{ ref('chart_measurements') }}
)

select evidence.*
from evidence
left join {{ ref('stg_admissions') }} as admissions on evidence.hadm_id = admissions.hadm_id
where not coalesce(
    evidence.collected <= admissions.dischtime
    or (
        evidence.collected <= admissions.deathtime
        and coalesce(admissions.deathtime::date - admissions.dischtime::date <= 1, true)
    ),
    false
)
