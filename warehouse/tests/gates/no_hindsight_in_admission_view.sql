-- The sections named here repeat the seed on purpose: a slip in it must not open the view.

with evidence as (
    {{ chart_times() }}
)

select
    hadm_id,
    section as found_in
from {{ ref('audit_served_text') }}
where
    exposure = 'admission'
    and section in ('hospital_course', 'pertinent_results', 'major_procedures', 'impression')
union all
select
    evidence.hadm_id,
    evidence.mart as found_in
from evidence
inner join {{ ref('stg_admissions') }} as admissions on evidence.hadm_id = admissions.hadm_id
where
    evidence.exposure = 'admission'
    and case evidence.admission_view
        when 'first_day'
            then
                evidence.collected
                > admissions.admittime + to_hours({{ cutoff_hours() }})
        when 'before_admission' then evidence.collected >= admissions.admittime::date
        when 'before_arrival' then evidence.collected >= admissions.admittime
        else true
    end
