select
    results.hadm_id,
    views.evidence_view,
    list(
        { 'group': results.result_group, 'name': results.name, 'text': results.text }
        order by results.part
    ) as written_results
from {{ ref('chart_written_results') }} as results
cross join {{ evidence_views() }}
group by results.hadm_id, views.evidence_view
