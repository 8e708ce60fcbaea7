-- What the ED concluded, where it sent the patient and what anybody gave them would all tell the
-- answer. Only staging reads sources, so no chart model can read what is not staged.
-- depends_on: {{ ref('audit_served_text') }}

select
    table_name,
    column_name
from information_schema.columns
where
    table_schema = 'staging'
    and (
        {{ matches(
            'table_name',
            '(?i)_(?:diagnosis|drgcodes|services|pyxis|prescriptions|pharmacy|emar|poe)(?:_|$)'
        ) }}
        or {{ matches('column_name', '(?i)^(?:disposition|discharge_location|icd_title|etc.*)$') }}
    )
