-- A title with a gap in it would show what was masked, so it goes whole.
{{ config(pre_hook="{{ prepare_masker() }}") }}

with by_admission as (
    select *  -- noqa: RF02
    from {{ ref('int_earlier_diagnoses') }}
    inner join {{ ref('int_codes_to_mask') }} using (hadm_id)
    order by hadm_id
)

select
    hadm_id,
    entry_number,
    ended,
    days_before,
    title
from by_admission
where {{ mask('title') }} = title
