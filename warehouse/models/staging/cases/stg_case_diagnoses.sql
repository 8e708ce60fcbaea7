with diagnoses as (
    select
        hadm_id,
        generate_subscripts(diagnoses, 1) as seq_num,
        unnest(diagnoses, recursive := true)  -- noqa: AL03
    from {{ read_cases(source('own', 'cases')) }}
)

select
    hadm_id,
    seq_num,
    label_key as icd_code,
    {{ plain_text('title') }} as long_title,
    is_principal
from diagnoses
