{{ config(pre_hook="{{ prepare_masker() }}") }}

with reports as (
    select * from {{ ref('int_radiology_reports') }}
),

codes as (
    select * from {{ ref('int_codes_to_mask') }}
)

select
    reports.hadm_id,
    reports.note_id,
    reports.charttime,
    reports.linked_by,
    reports.exposure,
    {{ mask('reports.exam_name') }} as exam_name
from reports
inner join codes on reports.hadm_id = codes.hadm_id
