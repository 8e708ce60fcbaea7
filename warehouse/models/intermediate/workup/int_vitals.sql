-- Triage has no time of its own, and takes its ED stay's. Signs charted before arrival, as by an
-- ambulance crew, count as taken on arrival. Values are served as recorded, slips included.

{%- set signs = ['temperature', 'heartrate', 'resprate', 'o2sat', 'sbp', 'dbp', 'rhythm', 'pain'] %}

with signs as (
    select
        * exclude (chiefcomplaint),
        true as is_triage
    from {{ ref('stg_triage') }}
    union all by name
    select
        *,
        false as is_triage
    from {{ ref('stg_vitalsign') }}
),

timed as (
    select
        stays.hadm_id,
        stays.stay_start,
        stays.admission_view_end,
        if(signs.is_triage, stays.intime, signs.charttime) as charttime,
        {%- for sign in signs %}
            signs.{{ sign }},
        {%- endfor %}
        bool_or(signs.is_triage) as is_triage
    from signs
    inner join {{ ref('int_ed_stays') }} as stays
        on signs.stay_id = stays.stay_id and signs.subject_id = stays.subject_id
    group by all
),

distinct_signs as (
    select * from timed
    where charttime <= admission_view_end and concat({{ signs | join(', ') }}) != ''
    -- Triage's signs are often charted again, at once or some minutes later.
    qualify
        is_triage or not bool_or(is_triage) over (partition by hadm_id, {{ signs | join(', ') }})
)

select
    hadm_id,
    round(greatest(epoch(charttime) - epoch(stay_start), 0) / 3600, 1) as hours,
    row_number() over (
        partition by hadm_id
        order by hours, is_triage desc, charttime, {{ signs | join(', ') }}
    ) as entry_number,
    charttime,
    is_triage,
    {{ signs | join(', ') }}
from distinct_signs
