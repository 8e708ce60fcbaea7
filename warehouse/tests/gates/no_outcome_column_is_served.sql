-- A chart mart may hold only the columns that its YAML describes, and none named like an outcome.
-- The runner reads every episode view, so one that the project no longer makes fails too.
-- depends_on: {{ ref('audit_served_text') }}

select
    table_name,
    column_name
from information_schema.columns
where
    (
        table_schema = 'chart'
        and (
            table_name || '.' || column_name not in ({{ described_columns('chart') }})
            or {{ matches('column_name', '(?i)disch|death|^dod$|expire|icd_|drg|diagnos|label') }}
        )
    )
    or (
        table_schema = 'episode'
        and split_part(table_name, '__dbt_', 1) not in ({{ model_names('episode') }})
    )
