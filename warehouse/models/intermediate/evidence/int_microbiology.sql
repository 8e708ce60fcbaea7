-- A join on hadm_id alone loses the ED cultures, which have none. A specimen without one belongs
-- to the stay during which it was collected; where stays overlap, to the later one. A specimen
-- with only a date counts as collected at its start, and a result as stored at its end.
-- Collection decides whether a test is served. Its last update decides whether it is in the
-- admission view: blood drawn on arrival that grows on day three is hindsight.

with events as (
    select * from {{ ref('stg_microbiologyevents') }}
    where subject_id in (select c.subject_id from {{ ref('int_cohort') }} as c)
),

stays as (
    select * from {{ ref('int_stays') }}
),

cohort as (
    select * from {{ ref('int_cohort') }}
),

links_by_time as (
    select
        events.subject_id,
        events.micro_specimen_id,
        stays.hadm_id
    from events
    inner join stays on events.subject_id = stays.subject_id
    where
        events.hadm_id is null
        and coalesce(events.charttime, events.chartdate)
        between stays.stay_start and stays.stay_end
    qualify
        row_number() over (
            partition by events.subject_id, events.micro_specimen_id
            order by stays.stay_start desc, stays.hadm_id desc
        ) = 1
),

linked as (
    select
        events.* exclude (hadm_id),
        coalesce(events.hadm_id, links_by_time.hadm_id) as hadm_id,
        case when events.hadm_id is null then 'patient_and_time' else 'hadm_id' end as linked_by,
        coalesce(events.storetime, events.storedate + interval 1 day) as resulted_by
    from events
    left join links_by_time
        on
            events.subject_id = links_by_time.subject_id
            and events.micro_specimen_id = links_by_time.micro_specimen_id
)

select distinct
    linked.hadm_id,
    linked.micro_specimen_id,
    linked.linked_by,
    linked.chartdate,
    linked.charttime,
    linked.resulted_by,
    linked.spec_type_desc,
    linked.test_seq,
    linked.test_name,
    linked.isolate_num,
    linked.org_name,
    linked.ab_name,
    linked.dilution_text,
    linked.interpretation,
    linked.comments,
    case
        when
            linked.resulted_by <= cohort.admission_view_end
            and coalesce(linked.charttime, linked.chartdate) <= cohort.admission_view_end
            then 'admission'
        else 'hindsight'
    end as exposure
from linked
inner join cohort on linked.hadm_id = cohort.hadm_id and linked.subject_id = cohort.subject_id
where coalesce(linked.charttime, linked.chartdate) <= cohort.stay_end
