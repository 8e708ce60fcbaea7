{{ config(pre_hook="{{ prepare_masker() }}") }}

select
    hadm_id,
    complaints.charttime,
    mask_complaint({{ mask('complaint') }}, masks.targets, masks.shorthand) as complaint
from {{ ref('int_complaints') }} as complaints
inner join {{ ref('int_codes_to_mask') }} using (hadm_id)
inner join {{ ref('int_complaint_masks') }} as masks using (hadm_id)
