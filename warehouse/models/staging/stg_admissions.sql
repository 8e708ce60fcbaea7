select
    {{ as_integer('subject_id') }} as subject_id,
    {{ as_integer('hadm_id') }} as hadm_id,
    {{ as_timestamp('admittime') }} as admittime,
    {{ as_timestamp('dischtime') }} as dischtime,
    {{ as_timestamp('deathtime') }} as deathtime,
    {{ as_timestamp('edregtime') }} as edregtime,
    {{ as_text('admission_type') }} as admission_type,
    {{ as_text('admission_location') }} as admission_location,
    {{ as_text('race') }} as race
from {{ read_source(source('hosp', 'admissions')) }}
