-- What a result in words says. Only its first sentence is read: of "<0.01.  cTropnT > 0.10 ng/mL
-- suggests Acute MI." the result is <0.01. A standard result, such as NEG or 2+, is the same for
-- everybody and is never masked: the gap left by TR (trace) would name tricuspid regurgitation.

with wordings as (
    select distinct wording from {{ ref('int_lab_scan') }}
    where wording is not null
),

rules as (
    select
        '(?i)' || string_agg(pattern, '|') filter (meaning = 'no_result') as no_result,
        '(?i)' || string_agg(pattern, '|') filter (meaning = 'standard_result') as standard_result
    from {{ ref('lab_wordings') }}
),

sentences as (
    select
        wordings.wording,
        rules.*,
        {{ plain_text('wordings.wording') }} as whole,
        {{ replace_matches('whole', '(?s)(?:\\.\\s|;|\\n|\\s\\s|\\.+$).*', '') }} as sentence,
        {#- The laboratory stars an abnormal result. #}
        ends_with(trim(sentence), '*') as is_starred,
        regexp_replace(trim(sentence, ' *'), '(?i)^less than ', '<') as shortened,
        regexp_replace(shortened, '(?i)^greater than ', '>') as said,
        (
            select min(nullif(regexp_extract(wordings.wording, '(?i)' || rule.pattern, 1), ''))
            from {{ ref('lab_wordings') }} as rule
            where rule.meaning = 'result_within'
        ) as stated
    from wordings
    cross join rules
)

select
    wording,
    is_starred,
    coalesce(stated, if(regexp_full_match(said, standard_result), said, null)) as standard,
    if(standard is null, said, null) as free_text
from sentences
where
    standard is not null
    or ({{ has_words('said') }} and not coalesce(regexp_matches(said, no_result), false))
