-- A code is acute unless AHRQ's indicator calls it chronic, so one that the indicator does not know
-- is acute: hiding a known condition costs less than showing an answer. A title that says acute or
-- exacerbation overrules the indicator ("Acute on chronic diastolic heart failure"), and the seed
-- overrules both. "Subacute" and "without (acute) exacerbation" say neither.

with titles as (
    select * from {{ ref('int_diagnosis_titles') }}
    where
        is_scored
        and icd_code in (select billed.icd_code from {{ ref('int_diagnoses') }} as billed)
),

overrides as (
    select
        titles.icd_code,
        arg_max(rules.is_acute, length(rules.icd_prefix)) as is_acute
    from titles
    inner join {{ ref('target_overrides') }} as rules
        on starts_with(titles.icd_code, {{ as_code('rules.icd_prefix') }})
    group by titles.icd_code
)

select titles.icd_code
from titles
left join overrides on titles.icd_code = overrides.icd_code
where coalesce(
    overrides.is_acute,
    is_chronic(titles.icd_code) is not true
    or {{ matches(
        replace_matches('titles.long_title', '(?i)\\b(?:without|not specified as)\\b[^,]*', ''),
        '(?i)\\b(?:acute|exacerbation)\\b'
    ) }},
    false
)
