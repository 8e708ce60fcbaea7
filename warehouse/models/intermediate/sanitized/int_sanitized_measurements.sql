{{ config(pre_hook="{{ prepare_masker() }}") }}

with measurements as (
    select * from {{ ref('int_measurements') }}
),

codes as (
    select * from {{ ref('int_codes_to_mask') }}
)

select
    measurements.hadm_id,
    measurements.evidence_view,
    measurements.entry_number,
    measurements.chartdate,
    measurements.days_from_admission,
    measurements.measurements_on_record,
    {{ mask('measurements.result_name') }} as result_name,
    {{ mask('measurements.result_value') }} as result_value
from measurements
inner join codes on measurements.hadm_id = codes.hadm_id
