-- One narrow row per case, without text, for the statistical checks. Null is not applicable: a
-- work-up may have no note, has no procedures, and ends before most cultures have grown.

with cases as (
    select * from {{ ref('cases') }}
),

profiles as (
    select * from {{ ref('chart_profiles') }}
),

amounts as (
    select
        hadm_id,
        count(distinct section) filter (where tool = 'read_note_section') as sections,
        sum(characters_masked) / sum(characters) as share_masked
    from {{ ref('audit_masked_amounts') }}
    group by hadm_id
),

withheld as (
    select
        hadm_id,
        coalesce(sum(part_end - header_start) filter (where section = 'unrecognised'), 0)
        / sum(part_end - header_start) as share_unrecognised
    from {{ ref('int_note_parts') }}
    where note_type = 'discharge'
    group by hadm_id
)

select
    cases.hadm_id,
    profiles.age,
    if(withheld.hadm_id is not null, cases.has_radiology, null) as has_radiology,
    if({{ is_workup() }}, null, cases.has_microbiology) as has_microbiology,
    if({{ is_workup() }}, null, cases.has_procedures) as has_procedures,
    cases.has_omr,
    if({{ is_workup() }}, cases.has_labs, null) as has_labs,
    cases.principal_recognisable_full as principal_recognisable,
    withheld.share_unrecognised,
    if(withheld.hadm_id is not null, coalesce(amounts.sections, 0), null) as sections,
    if(withheld.hadm_id is not null, coalesce(amounts.share_masked, 0), null) as share_masked
from cases
inner join profiles on cases.hadm_id = profiles.hadm_id
left join withheld on cases.hadm_id = withheld.hadm_id
left join amounts on cases.hadm_id = amounts.hadm_id
