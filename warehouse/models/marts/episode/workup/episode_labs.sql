-- An item has the unit and range of its first reading. A value in another unit states its own.

{%- set number = "regexp_replace(%s::varchar, '\\.0$', '')" %}

with readings as (
    select
        *,
        arg_min(unit, list_position(['first', 'latest', 'before'], reading))
            over (partition by hadm_id, itemid) as usual_unit,
        concat_ws(
            ' ',
            coalesce({{ number % 'valuenum' }}, standard_result, free_text),
            nullif(unit, usual_unit)
        ) as result,
        case
            when ref_range_upper is null then '>=' || {{ number % 'ref_range_lower' }}
            when ref_range_lower is null then '<=' || {{ number % 'ref_range_upper' }}
            else
                {{ number % 'ref_range_lower' }} || if(ref_range_lower < 0, ' to ', '-')
                || {{ number % 'ref_range_upper' }}
        end as normal_range
    from {{ ref('chart_labs') }}
),

items as (
    select
        hadm_id,
        itemid,
        {
            'item_id': itemid,
            'test': test,
            'fluid': fluid,
            'category': category,
            'unit': usual_unit,
            'range': first(normal_range order by reading)
            filter (reading != 'before' and normal_range is not null),
            {%- for reading in ('first', 'latest', 'before') %}
                '{{ reading }}': first({ 'value': result, 'flag': flag, 'hours': hours })
                filter (reading = '{{ reading }}'){{ ',' if not loop.last }}
            {%- endfor %}
        } as item
    from readings
    group by hadm_id, itemid, test, fluid, category, usual_unit
)

select
    hadm_id,
    'admission' as evidence_view,
    list(item order by itemid) as labs
from items
group by hadm_id
