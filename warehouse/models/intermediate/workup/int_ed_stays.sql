-- An admission can have several ED stays, as when the patient was moved and registered again.

select
    cohort.hadm_id,
    ed.subject_id,
    ed.stay_id,
    ed.intime,
    cohort.stay_start,
    cohort.admission_view_end
from {{ ref('stg_edstays') }} as ed
inner join {{ ref('int_cohort') }} as cohort
    on ed.hadm_id = cohort.hadm_id and ed.subject_id = cohort.subject_id
