-- The leakage report's table: each view as a whole, then by tool, then by section.
-- 'all' stands for a total.

with exposures as (
    select unnest(['admission', 'hindsight']) as exposure
),

views as (
    {{ in_each_view('exposures') }}
),

scored_principals as (
    select hadm_id from {{ ref('labels') }}
    where is_principal and is_scored
),

amounts as (
    select
        views.evidence_view,
        coalesce(amounts.tool, 'all') as tool,
        coalesce(amounts.section, 'all') as section,
        count(distinct amounts.hadm_id) as admissions,
        count(distinct scored_principals.hadm_id) as admissions_with_principal,
        sum(amounts.characters)::bigint as characters,
        sum(amounts.characters_masked)::bigint as characters_masked,
        sum(amounts.masks)::bigint as masks
    from {{ ref('audit_masked_amounts') }} as amounts
    inner join views on amounts.exposure = views.exposure
    left join scored_principals on amounts.hadm_id = scored_principals.hadm_id
    group by views.evidence_view, rollup (amounts.tool, amounts.section)
),

residuals as (
    select
        views.evidence_view,
        coalesce(found.tool, 'all') as tool,
        coalesce(found.section, 'all') as section,
        count(distinct found.hadm_id) filter (where found.stage = 'unmasked') as principal_unmasked,
        count(distinct found.hadm_id) filter (where found.stage = 'served' and found.is_principal)
            as principal,
        count(distinct found.hadm_id) filter (where found.stage = 'served') as any_label,
        count(distinct found.hadm_id || found.icd_code) filter (where found.stage = 'served')
            as labels
    from {{ ref('audit_residuals') }} as found
    inner join views on found.exposure = views.exposure
    group by views.evidence_view, rollup (found.tool, found.section)
)

select
    amounts.*,
    coalesce(residuals.principal_unmasked, 0) as principal_recognisable_before_masking,
    coalesce(residuals.principal, 0) as principal_recognisable,
    coalesce(residuals.any_label, 0) as any_label_recognisable,
    coalesce(residuals.labels, 0) as labels_recognisable
from amounts
left join residuals
    on
        amounts.evidence_view = residuals.evidence_view
        and amounts.tool = residuals.tool
        and amounts.section = residuals.section
