-- OMR spans a patient's whole record, the future included, and has dates but no times: a value
-- from the day of arrival may be from after it, so only earlier days are in the admission view.
-- Each view keeps the values nearest to admission, taking the kinds in turn so that twenty blood
-- pressures cannot crowd out the only weight.

with omr as (
    select distinct * from {{ ref('stg_omr') }}
    where
        result_name is not null and result_value is not null
        and subject_id in (select c.subject_id from {{ ref('int_cohort') }} as c)
),

cohort as (
    select * from {{ ref('int_cohort') }}
),

views as (
    select unnest(['full', 'admission']) as evidence_view
),

eligible as (
    select
        cohort.hadm_id,
        views.evidence_view,
        omr.chartdate,
        omr.result_name,
        omr.result_value,
        omr.chartdate - cohort.admittime::date as days_from_admission,
        row_number() over (
            partition by cohort.hadm_id, views.evidence_view, omr.result_name
            order by abs(days_from_admission), omr.chartdate, omr.seq_num, omr.result_value
        ) as rank_in_kind
    from cohort
    inner join omr on cohort.subject_id = omr.subject_id
    cross join views
    where
        omr.chartdate <= cohort.stay_end
        and (views.evidence_view = 'full' or omr.chartdate < cohort.stay_start::date)
)

select
    * exclude (rank_in_kind),
    count(*) over (partition by hadm_id, evidence_view) as measurements_on_record,
    row_number() over (
        partition by hadm_id, evidence_view
        order by rank_in_kind, abs(days_from_admission), result_name
    ) as entry_number
from eligible
qualify entry_number <= {{ var('measurement_limit') }}
