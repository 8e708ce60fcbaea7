-- One narrow row per case, without text, for the statistical checks. Null is not applicable: a
-- work-up may have no note, has no procedures, and ends before most cultures have grown. Own cases
-- may be of any age, and have any kinds of evidence.

{%- set is_own = has_own_cases() %}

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
        / nullif(sum(part_end - header_start), 0) as share_unrecognised
    from {{ ref('int_note_parts') }}
    where note_type = 'discharge'
    group by hadm_id
)

select
    cases.hadm_id,
    if({{ is_own }}, null, profiles.age) as age,
    if({{ is_own }} or withheld.hadm_id is null, null, cases.has_radiology) as has_radiology,
    if({{ is_own or is_workup() }}, null, cases.has_microbiology) as has_microbiology,
    if({{ is_own or is_workup() }}, null, cases.has_procedures) as has_procedures,
    if({{ is_own }}, null, cases.has_omr) as has_omr,
    if({{ is_own or not is_workup() }}, null, cases.has_labs) as has_labs,
    cases.principal_recognisable_full as principal_recognisable,
    withheld.share_unrecognised,
    if({{ is_own }} or withheld.hadm_id is null, null, coalesce(amounts.sections, 0)) as sections,
    case
        -- A case that was written as a test may name no diagnosis at all.
        when {{ is_own }} then nullif(amounts.share_masked, 0)
        when withheld.hadm_id is not null then coalesce(amounts.share_masked, 0)
    end as share_masked
from cases
inner join profiles on cases.hadm_id = profiles.hadm_id
left join withheld on cases.hadm_id = withheld.hadm_id
left join amounts on cases.hadm_id = amounts.hadm_id
