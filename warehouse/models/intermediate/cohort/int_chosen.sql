-- The cohort's draw, without the spares. `has` and `complaint` ask about the chart, so with those
-- this keeps every admission, and `greenwhite build` narrows it and builds the marts again.
{{ config(enabled=has_cohort()) }}

with usable as (
    select cohort.*
    from {{ ref('int_cohort') }} as cohort
    anti join {{ ref('audit_set_aside') }} using (hadm_id)
)

select hadm_id from usable
where {{ goes_on('serve', 'usable') }}
