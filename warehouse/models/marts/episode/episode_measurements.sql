select
    hadm_id,
    evidence_view,
    list(
        {
            'date': chartdate::varchar,
            'days_from_admission': days_from_admission,
            'name': result_name,
            'value': result_value
        }
        order by chartdate, entry_number
    ) as measurements,
    max(measurements_on_record) as measurements_on_record
from {{ ref('chart_measurements') }}
group by all
