with stays as (
    select * from {{ ref('int_stays') }}
),

funnel as (
    select * from {{ ref('int_admission_funnel') }}
)

select
    stays.*,
    funnel.note_id
from stays
inner join funnel on stays.hadm_id = funnel.hadm_id
where funnel.is_strict and funnel.has_possible_times
