-- The organism is the one field that is never masked, even where it is a label's name: what grew
-- is the evidence.
{{ config(pre_hook="{{ prepare_masker() }}") }}

with results as (
    select * from {{ ref('int_microbiology') }}
),

codes as (
    select * from {{ ref('int_codes_to_mask') }}
)

select
    results.hadm_id,
    results.micro_specimen_id,
    results.chartdate,
    results.charttime,
    results.linked_by,
    results.exposure,
    results.test_seq,
    results.isolate_num,
    results.org_name,
    results.ab_name,
    results.dilution_text,
    results.interpretation,
    {{ mask('results.spec_type_desc') }} as spec_type_desc,
    {{ mask('results.test_name') }} as test_name,
    {{ mask('results.comments') }} as comments
from results
inner join codes on results.hadm_id = codes.hadm_id
