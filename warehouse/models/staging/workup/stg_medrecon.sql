select
    {{ as_integer('subject_id') }} as subject_id,
    {{ as_integer('stay_id') }} as stay_id,
    {{ as_timestamp('charttime') }} as charttime,
    {{ as_text('name') }} as name
from {{ read_source(source('ed', 'medrecon')) }}
