select
    profiles.hadm_id,
    views.evidence_view,
    {
        'age': profiles.age,
        'gender': profiles.gender,
        'race': profiles.race,
        'admission_type': profiles.admission_type,
        'admission_location': profiles.admission_location
        {{- ", 'complaint': complaints.complaint" if is_workup() }}
    } as profile
from {{ ref('chart_profiles') }} as profiles
cross join {{ evidence_views() }}
{%- if is_workup() %}
    left join {{ ref('chart_complaints') }} as complaints on profiles.hadm_id = complaints.hadm_id
{%- endif %}
