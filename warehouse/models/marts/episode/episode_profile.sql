select
    profiles.hadm_id,
    views.evidence_view,
    {
        'age': profiles.age,
        'gender': profiles.gender,
        'race': profiles.race,
        'admission_type': profiles.admission_type,
        'admission_location': profiles.admission_location
    } as profile
from {{ ref('chart_profiles') }} as profiles
cross join {{ evidence_views() }}
