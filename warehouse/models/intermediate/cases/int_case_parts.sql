-- The user has said where each cell belongs, so no header inside it moves or withholds its text.
-- Only a stated diagnosis is cut out. `text` is not here: it goes through the sectioner.
-- A work-up orders results and vital signs, where the replay task reads them as sections.

with parts as (
    select
        own.*,
        concat_ws(': ', own.name, own.text) as line
    from {{ ref('stg_case_parts') }} as own
    semi join {{ ref('int_cohort') }} using (hadm_id)
    where own.place != 'text'
),

placed as (
    select
        hadm_id,
        part,
        case
            when place = 'imaging' then 'imaging'
            when place = 'vitals' and {{ is_workup() }} then 'vitals'
            when place = 'pertinent_results' and {{ is_workup() }} then 'labs'
        end as result_group,
        if(result_group is null, replace(place, 'vitals', 'physical_exam'), null) as section,
        if(result_group is null, null, name) as name,  -- noqa: AL09
        {{ without_stated_diagnoses('if(result_group is null, line, text)') }} as text
    from parts
    where not coalesce({{ matches("name || ':'", '(?i)\\bdiagnos[ie]s:') }}, false)
)

select * from placed
where {{ has_words('text') }}
