select
    {{ as_integer('itemid') }} as itemid,
    {{ as_text('label') }} as label,
    {{ as_text('fluid') }} as fluid,
    {{ as_text('category') }} as category
from {{ read_source(source('hosp', 'd_labitems')) }}
