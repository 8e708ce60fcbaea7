-- MIMIC gives one age per patient, in an anchor year: someone aged 60 in 2150 is 63 when admitted
-- in 2153. A stay starts at ED registration, since most ED cultures and films precede admittime.
--
-- It ends at discharge, or at a death by the end of the next day: dischtime is often 00:00 on the
-- day of a death at 22:20. Its times are impossible if it ends before admission, or if the patient
-- died before arriving or days after leaving. A death at 00:00 may have been at any time that day.

with admissions as (
    select * from {{ ref('stg_admissions') }}
),

patients as (
    select * from {{ ref('stg_patients') }}
),

stays as (
    select
        admissions.hadm_id,
        admissions.subject_id,
        patients.gender,
        admissions.race,
        admissions.admission_type,
        admissions.admission_location,
        admissions.admittime,
        patients.anchor_age + year(admissions.admittime) - patients.anchor_year as age,
        least(
            admissions.edregtime, admissions.admittime {{- ', visits.intime' if is_workup() }}
        ) as stay_start,
        coalesce(admissions.deathtime::date > admissions.dischtime::date + 1, false)
            as died_after_leaving,
        coalesce(
            admissions.deathtime < stay_start and admissions.deathtime != stay_start::date, false
        ) as died_before_arriving,
        case
            when died_after_leaving then admissions.dischtime
            else greatest(admissions.dischtime, admissions.deathtime)
        end as stay_end
    from admissions
    left join patients on admissions.subject_id = patients.subject_id
    {%- if is_workup() %}
        left join {{ ref('int_ed_visits') }} as visits on admissions.hadm_id = visits.hadm_id
    {%- endif %}
)

select
    * exclude (died_after_leaving, died_before_arriving),
    least(admittime + to_hours({{ cutoff_hours() }}), stay_end) as admission_view_end,
    age is not null as has_profile,
    coalesce(stay_end >= admittime, false) and not died_after_leaving and not died_before_arriving
        as has_possible_times
from stays
{%- if has_own_cases() %}
    union all by name
    select
        * exclude (case_id, position),
        true as has_profile,
        true as has_possible_times
    from {{ ref('stg_cases') }}
{%- endif %}
