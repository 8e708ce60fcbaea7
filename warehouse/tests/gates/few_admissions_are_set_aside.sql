-- An odd note is set aside, but many mean that masking or sectioning is broken. One is allowed in
-- any cohort of ten or more, where the share alone would allow none.

with set_aside as (
    select * from {{ ref('audit_set_aside') }}
),

limits as (
    select
        count(*) as cohort,
        greatest(
            floor(cohort * {{ max_set_aside() }}),
            (cohort >= 10 and {{ max_set_aside() }} > 0)::integer
        )::bigint as allowed
    from {{ ref('int_cohort') }}
)

select
    set_aside.gate,
    count(distinct set_aside.hadm_id) as admissions,
    limits.cohort,
    limits.allowed,
    min(set_aside.hadm_id || ' (' || set_aside.reason || ' in ' || set_aside.section || ')')
        as such_as
from set_aside
cross join limits
where limits.allowed < (select count(distinct listed.hadm_id) from set_aside as listed)
group by set_aside.gate, limits.cohort, limits.allowed
