-- Where a scored label can still be recognised. The principal one is also sought before masking,
-- which shows how much the detector is able to find.

with searches as materialized (
    select
        signs.*,
        if(signs.sign = 'initials', signs.stems, {{ quick_fragments('signs.stems') }}) as fragments
    from {{ ref('audit_label_signs') }} as signs
),

signs as materialized (
    select
        labels.hadm_id,
        labels.icd_code,
        labels.is_principal,
        signs.sign,
        signs.stems,
        signs.fragments[1] as first_fragment,
        unnest(case when labels.is_principal then ['served', 'unmasked'] else ['served'] end)
            as stage
    from {{ ref('labels') }} as labels
    inner join searches as signs on labels.icd_code = signs.icd_code
    where labels.is_scored
),

texts as (
    select
        *,
        'served' as stage
    from {{ ref('audit_served_text') }}
    union all
    select
        *,
        'unmasked' as stage
    from {{ ref('audit_unmasked_text') }}
),

folded as (
    select
        *,
        {{ loosely_spelled('text') }} as folded_text
    from texts
),

suspects as (
    select *  -- noqa: RF02
    from folded
    inner join signs using (hadm_id, stage)
    where
        contains(
            case when signs.sign = 'initials' then folded.text else folded.folded_text end,
            signs.first_fragment
        )
)

select distinct
    stage,
    hadm_id,
    tool,
    section,
    exposure,
    icd_code,
    is_principal,
    sign
from suspects
where
    case
        when sign = 'initials'
            then contains({{ spaced_words('text') }}, ' ' || lower(first_fragment) || ' ')
        when {{ contains_all('folded_text', 'stems') }}
            then {{ has_sentence_with('folded_text', 'stems') }}
        else false
    end
