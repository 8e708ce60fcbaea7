-- An admission can have several ED visits. The patient arrived at the first, and the complaint is
-- the first that triage wrote down by the cut-off.

with visits as (
    select
        edstays.subject_id,
        edstays.hadm_id,
        edstays.stay_id,
        edstays.intime,
        triage.chiefcomplaint,
        triage.stay_id is not null
        and edstays.intime <= admissions.admittime + to_hours({{ cutoff_hours() }})
        and edstays.intime <= greatest(admissions.dischtime, admissions.deathtime) as is_triaged
    from {{ ref('stg_edstays') }} as edstays
    inner join {{ ref('stg_admissions') }} as admissions
        on edstays.hadm_id = admissions.hadm_id and edstays.subject_id = admissions.subject_id
    left join {{ ref('stg_triage') }} as triage
        on edstays.stay_id = triage.stay_id and edstays.subject_id = triage.subject_id
)

select
    hadm_id,
    min(intime) as intime,
    coalesce(bool_or(is_triaged), false) as has_triage,
    first(struct_pack(intime, chiefcomplaint) order by intime, stay_id, chiefcomplaint)
    filter (where is_triaged and {{ has_words('chiefcomplaint') }}) as triage
from visits
group by hadm_id
