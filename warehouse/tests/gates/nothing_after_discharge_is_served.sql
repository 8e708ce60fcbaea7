-- The stay's end is worked out again from the source, so that a slip in int_stays is caught.

with evidence as (
    {{ chart_times() }}
)

select
    evidence.mart,
    evidence.hadm_id,
    evidence.collected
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
