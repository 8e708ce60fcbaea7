-- Each title once, dated by the last stay that had it and ended before this arrival. One that gives
-- a target away is left out without a trace. Blind masking would blank them all, and must not drop
-- any by label, so it lists none.

with cohort as (
    select cohort.*
    from {{ ref('int_cohort') }} as cohort
    cross join {{ ref('int_masking_settings') }} as settings
    where settings.masking != 'blind'
),

earlier as (
    select
        cohort.hadm_id,
        titles.title,
        list_distinct(list(titles.icd10_title) || [titles.title]) as wordings,
        max(stays.stay_end) as ended,
        cohort.stay_start::date - ended::date as days_before,
        first(diagnoses.seq_num order by stays.stay_end desc, diagnoses.seq_num asc) as seq_num
    from cohort
    inner join {{ ref('int_stays') }} as stays
        on cohort.subject_id = stays.subject_id and cohort.stay_start > stays.stay_end
    inner join {{ ref('int_diagnoses') }} as diagnoses on stays.hadm_id = diagnoses.hadm_id
    inner join {{ ref('int_earlier_titles') }} as titles
        on diagnoses.icd_code = titles.icd_code and diagnoses.icd_version = titles.icd_version
    where stays.has_possible_times
    group by cohort.hadm_id, cohort.stay_start, titles.title
),

histories as (
    select
        hadm_id,
        list_distinct(flatten(list(wordings))) as wordings
    from earlier
    group by hadm_id
),

giveaways as (
    select
        histories.hadm_id,
        list_where(histories.wordings, give_away(histories.wordings, targets.targets)) as wordings
    from histories
    inner join {{ ref('int_targets') }} as targets on histories.hadm_id = targets.hadm_id
)

select
    earlier.hadm_id,
    earlier.title,
    earlier.ended,
    earlier.days_before,
    row_number() over (
        partition by earlier.hadm_id
        order by earlier.ended desc, earlier.seq_num asc, earlier.title asc
    ) as entry_number
from earlier
inner join giveaways on earlier.hadm_id = giveaways.hadm_id
where not list_has_any(earlier.wordings, giveaways.wordings)
