with stays as (
    select * from {{ ref('int_stays') }}
),

eligible as (
    select
        candidates.*,
        funnel.note_id
    from {{ ref('int_candidates') }} as candidates
    inner join {{ ref('int_admission_funnel') }} as funnel on candidates.hadm_id = funnel.hadm_id
    where funnel.is_eligible
),

built as (
    select * from eligible
    where is_read and {{ goes_on('build', 'eligible', 'meets_criteria') }}
)

select
    stays.*,
    built.note_id
from stays
inner join built on stays.hadm_id = built.hadm_id
