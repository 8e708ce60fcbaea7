-- A complaint has no sentence around it, so it is masked further than a note. Under blind masking
-- no label may shape a mask: all shorthand goes, and the matcher is told of no target.

with targets as (
    select * from {{ ref('int_targets') }}
),

settings as (
    select * from {{ ref('int_masking_settings') }}
),

rules as (
    select
        {{ split('shorthand', '|') }} as words,
        unnest({{ split(as_code('icd_prefixes'), '|') }}) as icd_prefix
    from {{ ref('triage_shorthand') }}
),

shorthand as (
    select
        roles.hadm_id,
        list_distinct(flatten(list(rules.words))) as words
    from {{ ref('int_label_roles') }} as roles
    inner join rules on starts_with(roles.icd_code, trim(rules.icd_prefix))
    where roles.is_target
    group by roles.hadm_id
),

all_shorthand as (
    select list_distinct(flatten(list(words))) as words from rules
)

select
    targets.hadm_id,
    if(settings.masking = 'blind', [], targets.targets) as targets,
    coalesce(if(settings.masking = 'blind', all_shorthand.words, shorthand.words), []) as shorthand
from targets
cross join settings
cross join all_shorthand
left join shorthand on targets.hadm_id = shorthand.hadm_id
