select
    {{ as_integer('subject_id') }} as subject_id,
    {{ as_integer('hadm_id') }} as hadm_id,
    {{ as_integer('stay_id') }} as stay_id,
    {{ as_timestamp('intime') }} as intime
from {{ read_source(source('ed', 'edstays')) }}
