-- The only scan of the radiology file. Every report is listed, for the schema report, but text is
-- kept only where it may belong to a candidate. It avoids joins as int_discharge_notes does.

with reports as (
    select * from {{ ref('stg_radiology') }}
),

stays as (
    select * from {{ ref('int_stays') }}
    where
        has_possible_times
        and hadm_id in (
            select candidates.hadm_id from {{ ref('int_candidates') }} as candidates
            where candidates.is_read
        )
),

stay_days as (
    select distinct
        subject_id,
        unnest(generate_series(stay_start::date, stay_end::date, interval 1 day))::date as stay_day
    from stays
)

select
    reports.note_id,
    reports.subject_id,
    reports.hadm_id,
    reports.charttime,
    reports.storetime,
    coalesce(reports.note_type = 'AR', false) as is_addendum,
    reports.text is not null as has_text,
    case
        when
            reports.hadm_id in (select stays.hadm_id from stays)
            or reports.subject_id || ' ' || reports.charttime::date in (
                select stay_days.subject_id || ' ' || stay_days.stay_day from stay_days
            )
            then {{ plain_text('reports.text') }}
    end as text
from reports
