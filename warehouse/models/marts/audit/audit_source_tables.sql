-- Every row of a source is either used or counted here. The note tables are counted from the models
-- that scanned them, to spare a second scan; their key tests refuse a repeated note.
{%- set icd = ['icd_code', 'icd_version'] %}
{%- set ed_stay = ('stg_edstays', ['subject_id', 'stay_id'], ['subject_id', 'stay_id']) %}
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
{%- do tables.update({
    'd_labitems': {'is_keyed': true},
    'edstays': {'ids': ['subject_id', 'hadm_id'], 'is_keyed': true, 'date': 'intime'},
    'triage': {'ids': ['subject_id'], 'is_keyed': true, 'refers': ed_stay},
    'vitalsign': {'ids': ['subject_id'], 'date': 'charttime', 'refers': ed_stay},
    'medrecon': {'ids': ['subject_id'], 'date': 'charttime', 'refers': ed_stay},
} if is_workup() else {}) %}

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
            'hadm_id is not null' if name in ('microbiologyevents', 'radiology', 'edstays') else 'true'
        ) }} as unknown_admission_rows,
        {{ count_unmatched(model, table.refers[1], ref(table.refers[0]), table.refers[2])
            if table.refers else 'null' }} as unknown_reference_rows,
        {{ 'count(*) - count(' ~ table.date ~ ')' if table.date else 'null' }} as undated_rows
    from {{ model }} as loaded  -- noqa: AL05
    {{ 'union all' if not loop.last }}
{% endfor %}
{% if is_workup() %}
    -- The scan of labevents counted its rows. It keeps the item only of rows that a case could use.
    union all by name
    select
        {{ tables | length + 1 }} as table_number,
        'labevents' as source_table,
        describe_source('labevents') as description,
        source_is_synthetic('labevents') as is_synthetic,
        source_is_derived('labevents') as is_derived,
        source_is_open_demo('labevents') as is_open_demo,
        coalesce(sum(scan.row_count), 0)::bigint as row_count,
        nullif(count(distinct scan.subject_id), 0) as patients,
        sum(if(patients.subject_id is null, scan.row_count, 0))::bigint as unknown_patient_rows,
        sum(if(scan.itemid is not null and items.itemid is null, scan.row_count, 0))::bigint
            as unknown_reference_rows,
        sum(if(scan.is_dated, 0, scan.row_count))::bigint as undated_rows
    from {{ ref('int_lab_scan') }} as scan
    left join {{ ref('stg_patients') }} as patients on scan.subject_id = patients.subject_id
    left join {{ ref('stg_d_labitems') }} as items on scan.itemid = items.itemid
    where scan.period is distinct from 'visit'
{% endif %}
