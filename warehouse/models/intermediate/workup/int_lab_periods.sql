-- Cuts each cohort patient's time into periods, so that a result need not be copied for each stay.
-- Those `before` a visit run from the previous arrival, and with the one `after` the last arrival
-- they cover all time once. A `visit`, from arrival to the cut-off, lies on top of them.

with cohort as (
    -- The user's own cases have no times.
    select * from {{ ref('int_cohort') }}
    where stay_start is not null
)

select
    subject_id,
    hadm_id,
    'visit' as period,
    stay_start as drawn_from,
    stay_start as known_from,
    admission_view_end + interval 1 second as known_before
from cohort
union all
select
    subject_id,
    hadm_id,
    'before' as period,
    '-infinity'::timestamp as drawn_from,
    lag(stay_start, 1, drawn_from) over (partition by subject_id order by stay_start, hadm_id)
        as known_from,
    stay_start as known_before
from cohort
union all
select
    subject_id,
    null as hadm_id,
    'after' as period,
    '-infinity'::timestamp as drawn_from,
    max(stay_start) as known_from,
    'infinity'::timestamp as known_before
from cohort
group by subject_id
