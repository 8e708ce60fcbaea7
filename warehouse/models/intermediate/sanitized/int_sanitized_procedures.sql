-- Codes are left out: one would undo the mask in its title.
{{ config(pre_hook="{{ prepare_masker() }}") }}

with entries as (
    select * from {{ ref('int_procedures') }}
),

codes as (
    select * from {{ ref('int_codes_to_mask') }}
)

select
    entries.hadm_id,
    entries.entry_number,
    entries.chartdate,
    entries.code_system,
    entries.exposure,
    {{ mask('entries.title') }} as title
from entries
inner join codes on entries.hadm_id = codes.hadm_id
