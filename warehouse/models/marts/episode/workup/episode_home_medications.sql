select
    hadm_id,
    'admission' as evidence_view,
    list(drug order by lower(drug)) as home_medications
from {{ ref('chart_home_medications') }}
group by hadm_id
