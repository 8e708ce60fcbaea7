-- Each drug once: medrecon repeats it for each class, and as "warfarin [Coumadin]" for each brand.
-- A name is the same for everybody and is never masked. One that names a disease, such as "pen
-- needle, diabetic", is left out for everybody.

with recorded as (
    select
        stays.hadm_id,
        medications.charttime,
        trim({{ replace_matches(plain_text('medications.name'), '^\\*+|\\s\\[.*', '') }}) as drug
    from {{ ref('stg_medrecon') }} as medications
    inner join {{ ref('int_ed_stays') }} as stays
        on medications.stay_id = stays.stay_id and medications.subject_id = stays.subject_id
    where medications.charttime <= stays.admission_view_end
),

drugs as materialized (
    select distinct drug from recorded
    where {{ has_words('drug') }}
),

served as materialized (
    select drug from drugs
    where not names_a_disease(drug)
)

select
    recorded.hadm_id,
    max(recorded.drug) as drug,
    min(recorded.charttime) as charttime
from recorded
inner join served on recorded.drug = served.drug
group by recorded.hadm_id, lower(recorded.drug)
