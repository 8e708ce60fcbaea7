-- No part of a report is in the admission view unless the report is.
{{ config(materialized='view') }}

select
    sections.* exclude (exposure),
    if(reports.exposure = 'admission', sections.exposure, 'hindsight') as exposure
from {{ ref('int_note_sections') }} as sections
inner join {{ ref('int_radiology_reports') }} as reports on sections.note_id = reports.note_id
where sections.note_type = 'radiology'
