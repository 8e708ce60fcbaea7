select
    {{ as_integer('subject_id') }} as subject_id,
    {{ as_integer('stay_id') }} as stay_id,
    {{ as_number('temperature') }} as temperature,
    {{ as_number('heartrate') }} as heartrate,
    {{ as_number('resprate') }} as resprate,
    {{ as_number('o2sat') }} as o2sat,
    {{ as_number('sbp') }} as sbp,
    {{ as_number('dbp') }} as dbp,
    {{ as_text('pain') }} as pain,
    {{ as_text('chiefcomplaint') }} as chiefcomplaint
from {{ read_source(source('ed', 'triage')) }}
