-- Few rows have a rhythm, so a gap would point at the answer. Masked words are left out whole.

with signs as (
    select
        * exclude (rhythm, pain),
        if(contains(rhythm, '___'), null, rhythm) as rhythm,
        if(contains(pain, '___'), null, pain) as pain
    from {{ ref('chart_vitals') }}
)

select
    hadm_id,
    'admission' as evidence_view,
    list(
        {
            'hours': hours,
            'is_triage': is_triage,
            'temperature': temperature,
            'heartrate': heartrate,
            'resprate': resprate,
            'o2sat': o2sat,
            'sbp': sbp,
            'dbp': dbp,
            'rhythm': rhythm,
            'pain': pain
        }
        order by entry_number
    ) as vitals
from signs
where concat(temperature, heartrate, resprate, o2sat, sbp, dbp, rhythm, pain) != ''
group by hadm_id
