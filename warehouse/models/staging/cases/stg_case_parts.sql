with parts as (
    select
        hadm_id,
        generate_subscripts(parts, 1)::integer as part,
        unnest(parts, recursive := true)  -- noqa: AL03
    from {{ read_cases(source('own', 'cases')) }}
)

select
    hadm_id,
    part,
    place,
    {{ plain_text('name') }} as name,
    {{ plain_text('text') }} as text
from parts
