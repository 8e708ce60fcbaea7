-- A view, so that only the cohort's rows are ever stored. Each model that reads it scans the file.
{{ config(materialized='view') }}

select
    {{ as_integer('labevent_id') }} as labevent_id,
    {{ as_integer('subject_id') }} as subject_id,
    {{ as_integer('itemid') }} as itemid,
    {{ as_timestamp('charttime') }} as charttime,
    {{ as_timestamp('storetime') }} as storetime,
    {{ as_text('value') }} as value,
    {{ as_number('valuenum') }} as valuenum,
    {{ as_text('valueuom') }} as valueuom,
    {{ as_number('ref_range_lower') }} as ref_range_lower,
    {{ as_number('ref_range_upper') }} as ref_range_upper,
    {{ as_text('flag') }} as flag,
    {{ as_text('comments') }} as comments
from {{ read_source(source('hosp', 'labevents')) }}
