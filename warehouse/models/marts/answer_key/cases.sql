-- What selecting and splitting need to know about a case. Evidence is counted in the full view, so
-- that both views draw the same pool and can be compared case by case.

with profiles as (
    select * from {{ ref('chart_profiles') }}
),

evidence as (
    select
        hadm_id,
        subject_id,
        hadm_id in (select r.hadm_id from {{ ref('chart_radiology_sections') }} as r)
            as has_radiology,
        hadm_id in (select m.hadm_id from {{ ref('chart_microbiology') }} as m) as has_microbiology,
        hadm_id in (select p.hadm_id from {{ ref('chart_procedures') }} as p) as has_procedures,
        hadm_id in (select o.hadm_id from {{ ref('chart_measurements') }} as o) as has_omr,
        {%- if is_workup() %}
            hadm_id in (select l.hadm_id from {{ ref('chart_labs') }} as l) as has_labs,
            hadm_id in (select v.hadm_id from {{ ref('chart_vitals') }} as v) as has_vitals
        {%- else %}
            false as has_labs,
            false as has_vitals
        {%- endif %}
    from profiles
),

residuals as (
    select
        hadm_id,
        bool_or(exposure = 'admission') as in_admission_view
    from {{ ref('audit_residuals') }}
    where is_principal and stage = 'served'
    group by hadm_id
),

scored_principals as (
    select hadm_id from {{ ref('labels') }}
    where is_principal and is_scored
)

select
    evidence.*,
    evidence.has_radiology::integer + evidence.has_microbiology::integer
    + evidence.has_procedures::integer + evidence.has_omr::integer
    + evidence.has_labs::integer + evidence.has_vitals::integer as evidence_score,
    case
        when scored_principals.hadm_id is not null then residuals.hadm_id is not null
    end as principal_recognisable_full,
    case
        when scored_principals.hadm_id is not null then coalesce(residuals.in_admission_view, false)
    end as principal_recognisable_admission,
    {{ 'own.case_id' if has_own_cases() else 'null::varchar' }} as case_id,  -- noqa: AL09
    {{ 'own.position' if has_own_cases() else 'null::bigint' }} as position  -- noqa: AL09
from evidence
left join residuals on evidence.hadm_id = residuals.hadm_id
left join scored_principals on evidence.hadm_id = scored_principals.hadm_id
{%- if has_own_cases() %}
    inner join {{ ref('stg_cases') }} as own on evidence.hadm_id = own.hadm_id
{%- endif %}
