-- Every row of a source is either used or counted here. The note tables are counted from the models
-- that scanned them, to spare a second scan; their key tests refuse a repeated note.
{%- set icd = ['icd_code', 'icd_version'] %}
{%- set tables = {
    'patients': {'ids': ['subject_id'], 'is_keyed': true},
    'admissions': {'ids': ['subject_id', 'hadm_id'], 'is_keyed': true, 'date': 'dischtime - admittime'},
    'diagnoses_icd': {'ids': ['subject_id', 'hadm_id'], 'refers': ('stg_d_icd_diagnoses', icd, icd)},
    'd_icd_diagnoses': {},
    'procedures_icd': {
        'ids': ['subject_id', 'hadm_id'], 'date': 'chartdate',
        'refers': ('stg_d_icd_procedures', icd, icd),
    },
    'd_icd_procedures': {},
    'hcpcsevents': {
        'ids': ['subject_id', 'hadm_id'], 'date': 'chartdate',
        'refers': ('stg_d_hcpcs', ['hcpcs_cd'], ['code']),
    },
    'd_hcpcs': {},
    'microbiologyevents': {'ids': ['subject_id', 'hadm_id'], 'date': 'coalesce(charttime, chartdate)'},
    'omr': {'ids': ['subject_id']},
    'discharge': {'ids': ['subject_id', 'hadm_id'], 'is_keyed': true, 'model': 'int_discharge_notes'},
    'radiology': {
        'ids': ['subject_id', 'hadm_id'], 'is_keyed': true, 'model': 'int_radiology_notes',
        'date': 'charttime',
    },
    'radiology_detail': {
        'ids': ['subject_id'], 'refers': ('int_radiology_notes', ['note_id'], ['note_id']),
    },
} %}

{% for name, table in tables.items() %}
    {%- set model = ref(table.get('model', 'stg_' ~ name)) %}
    {%- set ids = table.get('ids', []) %}
    select
        {{ loop.index }} as table_number,
        '{{ name }}' as source_table,
        describe_source('{{ name }}') as description,
        source_is_synthetic('{{ name }}') as is_synthetic,
        source_is_derived('{{ name }}') as is_derived,
        source_is_open_demo('{{ name }}') as is_open_demo,
        count(*) as row_count,
        nullif(count(distinct {{ 'subject_id' if ids else 'null' }}), 0) as patients,
        nullif(count(distinct {{ 'hadm_id' if 'hadm_id' in ids else 'null' }}), 0) as admissions,
        {{ '0' if table.is_keyed else 'count(*) - count(distinct hash(loaded))' }} as repeated_rows,
        {{ count_unmatched(model, ids[:1], ref('stg_patients'), ids[:1]) }} as unknown_patient_rows,
        {{ count_unmatched(
            model, ids if 'hadm_id' in ids else [], ref('stg_admissions'), ids,
            'hadm_id is not null' if name in ('microbiologyevents', 'radiology') else 'true'
        ) }} as unknown_admission_rows,
        {{ count_unmatched(model, table.refers[1], ref(table.refers[0]), table.refers[2])
            if table.refers else 'null' }} as unknown_reference_rows,
        {{ 'count(*) - count(' ~ table.date ~ ')' if table.date else 'null' }} as undated_rows
    from {{ model }} as loaded  -- noqa: AL05
    {{ 'union all' if not loop.last }}
{% endfor %}
