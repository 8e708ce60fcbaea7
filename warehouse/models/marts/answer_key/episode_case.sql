{{ config(materialized='view') }}

with label_lists as (
    select
        hadm_id,
        list(
            struct_pack(
                icd_code := split_part(icd_code, '_', 1),
                title := long_title, seq_num, is_scored, is_principal, is_given
            )
            order by seq_num, icd_code
        ) as labels
    from {{ ref('labels') }}
    group by hadm_id
)

select
    label_lists.hadm_id,
    views.evidence_view,
    cases.subject_id,
    cases.evidence_score,
    if(
        views.evidence_view = 'full',
        cases.principal_recognisable_full,
        cases.principal_recognisable_admission
    ) as principal_recognisable,
    label_lists.labels,
    {{ 'cases.case_id' if has_own_cases() else 'null::varchar' }} as case_id  -- noqa: AL09
from label_lists
inner join {{ ref('cases') }} as cases on label_lists.hadm_id = cases.hadm_id
cross join {{ evidence_views() }}
