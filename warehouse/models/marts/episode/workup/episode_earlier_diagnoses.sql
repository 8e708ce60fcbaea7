select
    hadm_id,
    'admission' as evidence_view,
    list(struct_pack(title, days_before) order by entry_number) as earlier_diagnoses
from {{ ref('chart_earlier_diagnoses') }}
group by all
