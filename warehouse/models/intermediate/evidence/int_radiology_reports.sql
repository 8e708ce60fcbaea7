-- Reports are attached as cultures are. An addendum takes its exam name from its parent, and is
-- always hindsight, being a second reading. The parent must be from a day of an eligible stay,
-- whether or not that stay is built.

with reports as (
    select * exclude (text) from {{ ref('int_radiology_notes') }}
    where has_text and subject_id in (select c.subject_id from {{ ref('int_cohort') }} as c)
),

details as not materialized (
    select * from {{ ref('stg_radiology_detail') }}
),

stays as (
    select * from {{ ref('int_stays') }}
),

cohort as (
    select * from {{ ref('int_cohort') }}
),

links_by_time as (
    select
        reports.note_id,
        stays.hadm_id
    from reports
    inner join stays on reports.subject_id = stays.subject_id
    where reports.hadm_id is null and reports.charttime between stays.stay_start and stays.stay_end
    qualify
        row_number() over (
            partition by reports.note_id order by stays.stay_start desc, stays.hadm_id desc
        ) = 1
),

eligible as (
    select stays.*
    from stays
    inner join {{ ref('int_admission_funnel') }} as funnel on stays.hadm_id = funnel.hadm_id
    where funnel.is_eligible
),

addenda as (
    select
        note_id,
        min(details.field_value) as parent_id
    from details
    semi join reports using (note_id)
    where details.field_name = 'parent_note_id'
    group by note_id
),

parents as (
    select notes.note_id
    from {{ ref('int_radiology_notes') }} as notes
    where
        notes.has_text
        and notes.note_id in (select addenda.parent_id from addenda)
        and (
            notes.hadm_id in (select eligible.hadm_id from eligible)
            or exists (
                select 1 from eligible
                where
                    eligible.subject_id = notes.subject_id
                    and notes.charttime::date
                    between eligible.stay_start::date and eligible.stay_end::date
            )
        )
),

names as (
    select distinct * from details
    where
        field_name = 'exam_name'
        and note_id in (
            select reports.note_id from reports
            union all
            select parents.note_id from parents
        )
),

exams as (
    select
        note_id,
        string_agg(field_value, '; ' order by field_ordinal, field_value) as exam_name
    from names
    group by note_id
)

select
    cohort.hadm_id,
    reports.note_id,
    reports.charttime,
    case when reports.hadm_id is null then 'patient_and_time' else 'hadm_id' end as linked_by,
    coalesce(exams.exam_name, parent_exams.exam_name) as exam_name,
    greatest(reports.charttime, reports.storetime) as resulted_by,
    case
        when resulted_by <= cohort.admission_view_end and not reports.is_addendum then 'admission'
        else 'hindsight'
    end as exposure
from reports
left join links_by_time on reports.note_id = links_by_time.note_id
inner join cohort
    on
        coalesce(reports.hadm_id, links_by_time.hadm_id) = cohort.hadm_id
        and reports.subject_id = cohort.subject_id
left join exams on reports.note_id = exams.note_id
left join addenda on reports.note_id = addenda.note_id
left join parents on addenda.parent_id = parents.note_id
left join exams as parent_exams on parents.note_id = parent_exams.note_id
where reports.charttime <= cohort.stay_end
