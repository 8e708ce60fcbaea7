-- The sectioner sorts some hundred headers for each note, and its time grows with every column that
-- they carry. So they carry this number, and get their note's ids back at the end.

with notes as (
    select
        'discharge' as note_type,
        note_id,
        hadm_id
    from {{ ref('int_cohort') }}
    where note_id is not null
    union all
    select
        'radiology' as note_type,
        note_id,
        hadm_id
    from {{ ref('int_radiology_reports') }}
    {%- if is_workup() %}
        where exposure = 'admission'
    {%- endif %}
)

select
    *,
    (row_number() over (order by hadm_id, note_type, note_id))::integer as note_number
from notes
