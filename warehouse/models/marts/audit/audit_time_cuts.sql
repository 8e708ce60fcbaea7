-- What time keeps out of the cases' charts. An item with an hadm_id can be cut only from that case.
-- One without is counted for each of its patient's cases, unless it falls within one of their
-- stays; a measurement always is. The admission view lacks its own cuts and the full view's.

with cases as (
    {{ without_set_aside(ref('int_cohort')) }}
),

stays as (
    select * from {{ ref('int_stays') }}
),

specimens as (
    select distinct
        subject_id,
        hadm_id,
        micro_specimen_id,
        coalesce(charttime, chartdate) as collected,
        charttime is null as has_only_a_date
    from {{ ref('stg_microbiologyevents') }}
),

items as (
    select
        'specimens' as evidence,
        * exclude (micro_specimen_id)
    from specimens
    union all by name
    select
        'radiology reports' as evidence,
        subject_id,
        hadm_id,
        charttime as collected
    from {{ ref('int_radiology_notes') }}
    {%- for model in ('stg_procedures_icd', 'stg_hcpcsevents') %}
        union all by name
        select
            'procedures' as evidence,
            hadm_id,
            chartdate as collected
        from {{ ref(model) }}
    {%- endfor %}
),

outside_every_stay as (
    select items.*
    from items
    anti join stays
        on
            items.subject_id = stays.subject_id
            and items.collected between stays.stay_start and stays.stay_end
    where items.hadm_id is null
),

measurement_days as (
    select
        subject_id,
        chartdate,
        count(*) as items
    from {{ ref('stg_omr') }}
    where result_name is not null and result_value is not null
    group by subject_id, chartdate
),

cuts as (
    select
        'full' as evidence_view,
        items.evidence,
        if(items.collected is null, 'undated', 'after the stay') as reason,
        cases.hadm_id,
        1 as items
    from items
    inner join cases on items.hadm_id = cases.hadm_id
    where coalesce(items.collected > cases.stay_end, true)
    union all
    select
        'full' as evidence_view,
        loose.evidence,
        case
            when loose.collected is null then 'no hadm_id, undated'
            when loose.collected > cases.stay_end then 'no hadm_id, after the stay'
            when loose.has_only_a_date and loose.collected = cases.stay_start::date
                then 'no hadm_id or time, on the day of arrival'
            else 'no hadm_id, before the stay'
        end as reason,
        cases.hadm_id,
        1 as items
    from outside_every_stay as loose
    inner join cases on loose.subject_id = cases.subject_id
    union all
    select
        if(days.chartdate > cases.stay_end, 'full', 'admission') as evidence_view,
        'measurements' as evidence,
        if(days.chartdate > cases.stay_end, 'after the stay', 'from the day of arrival on')
            as reason,
        cases.hadm_id,
        days.items
    from measurement_days as days
    inner join cases on days.subject_id = cases.subject_id
    where days.chartdate >= cases.stay_start::date
    {%- for evidence, model, item, collected in [
        ('specimens', 'int_microbiology', 'micro_specimen_id', 'coalesce(charttime, chartdate)'),
        ('radiology reports', 'int_radiology_reports', 'note_id', 'charttime'),
    ] %}
        union all
        select
            'admission' as evidence_view,
            '{{ evidence }}' as evidence,
            case
                when {{ collected }} > cases.admission_view_end then 'collected too late'
                when results.resulted_by is null then 'result undated'
                else 'result stored too late'
            end as reason,
            cases.hadm_id,
            count(distinct results.{{ item }}) as items
        from {{ ref(model) }} as results
        inner join cases on results.hadm_id = cases.hadm_id
        where
            coalesce(
                {{ collected }} > cases.admission_view_end
                or results.resulted_by > cases.admission_view_end,
                true
            )
        group by reason, cases.hadm_id
    {%- endfor %}
)

select
    {{ "'admission' as " if is_workup() }}evidence_view,
    evidence,
    reason,
    sum(items)::bigint as items,
    count(distinct hadm_id) as admissions
from cuts
{%- if is_workup() %}
    where evidence != 'procedures'
{%- endif %}
group by all
