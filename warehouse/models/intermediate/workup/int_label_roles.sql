-- Targets are masked, and the other scored labels are given. An unscored code stays readable,
-- unless it is a diagnosis (septic shock) or gives a target away (a history of the same cancer).

with labels as (
    select
        diagnoses.hadm_id,
        diagnoses.icd_code,
        diagnoses.is_scored,
        coalesce(titles.long_title, '') as title
    from {{ ref('int_diagnoses') }} as diagnoses
    inner join {{ ref('int_cohort') }} as cohort on diagnoses.hadm_id = cohort.hadm_id
    inner join {{ ref('int_diagnosis_titles') }} as titles on diagnoses.icd_code = titles.icd_code
),

targets as (
    select * from {{ ref('int_targets') }}
),

unscored as (
    select
        hadm_id,
        list(icd_code order by icd_code) as codes,
        list(title order by icd_code) as titles
    from labels
    where not is_scored
    group by hadm_id
),

unscored_diagnoses as (
    select icd_code from {{ ref('int_diagnosis_titles') }}
    where case when not is_scored then is_a_diagnosis(icd_code) end
),

giveaways as (
    select
        unscored.hadm_id,
        unnest(list_where(unscored.codes, give_away(unscored.titles, targets.targets))) as icd_code
    from unscored
    inner join targets on unscored.hadm_id = targets.hadm_id
)

select
    labels.hadm_id,
    labels.icd_code,
    list_contains(targets.targets, [labels.icd_code, labels.title]) as is_target,
    labels.is_scored and not is_target as is_given,
    is_target or giveaways.icd_code is not null or unscored_diagnoses.icd_code is not null
        as is_masked
from labels
inner join targets on labels.hadm_id = targets.hadm_id
left join giveaways on labels.hadm_id = giveaways.hadm_id and labels.icd_code = giveaways.icd_code
left join unscored_diagnoses on labels.icd_code = unscored_diagnoses.icd_code
