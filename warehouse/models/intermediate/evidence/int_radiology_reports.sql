-- Reports are attached as cultures are. An addendum takes its exam name from its parent, and is
-- always hindsight, being a second reading.

with reports as (
    select * exclude (text) from {{ ref('int_radiology_notes') }}
    where text is not null
),

details as (
    select distinct * from {{ ref('stg_radiology_detail') }}
    where field_name in ('exam_name', 'parent_note_id')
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

described as (
    select
        details.note_id,
        string_agg(details.field_value, '; ' order by details.field_ordinal, details.field_value)
        filter (where details.field_name = 'exam_name') as exam_name,
        min(details.field_value) filter (where details.field_name = 'parent_note_id') as parent_id
    from details
    inner join reports on details.note_id = reports.note_id
    group by details.note_id
)

select
    cohort.hadm_id,
    reports.note_id,
    reports.charttime,
    case when reports.hadm_id is null then 'patient_and_time' else 'hadm_id' end as linked_by,
    coalesce(described.exam_name, parents.exam_name) as exam_name,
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
left join described on reports.note_id = described.note_id
left join described as parents on described.parent_id = parents.note_id
where reports.charttime <= cohort.stay_end
