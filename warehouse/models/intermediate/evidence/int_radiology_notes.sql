-- The only scan of the radiology file. Every report is listed, for the schema report, but text is
-- kept only where it may belong to a cohort stay. It avoids joins as int_discharge_notes does.

with reports as (
    select * from {{ ref('stg_radiology') }}
),

cohort as (
    select * from {{ ref('int_cohort') }}
),

cohort_days as (
    select distinct
        subject_id,
        unnest(generate_series(stay_start::date, stay_end::date, interval 1 day))::date as stay_day
    from cohort
)

select
    reports.note_id,
    reports.subject_id,
    reports.hadm_id,
    reports.charttime,
    reports.storetime,
    coalesce(reports.note_type = 'AR', false) as is_addendum,
    case
        when
            reports.hadm_id in (select cohort.hadm_id from cohort)
            or reports.subject_id || ' ' || reports.charttime::date in (
                select cohort_days.subject_id || ' ' || cohort_days.stay_day from cohort_days
            )
            then {{ plain_text('reports.text') }}
    end as text
from reports
