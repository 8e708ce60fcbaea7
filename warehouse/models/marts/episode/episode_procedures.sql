with entries as (
    {{ in_each_view(ref('chart_procedures')) }}
)

select
    hadm_id,
    evidence_view,
    list(
        { 'date': chartdate::varchar, 'code_system': code_system, 'title': title }
        order by entry_number
    ) as procedures
from entries
group by all
