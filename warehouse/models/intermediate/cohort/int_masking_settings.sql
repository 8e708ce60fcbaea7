-- Masked models read the mode from here, so that a partial build cannot mix two modes.
-- Masking always follows this model, so its first worker starts now.
-- depends_on: {{ ref('clinical_names') }}
{{ config(pre_hook='select start_masking_worker()') }}

select
    '{{ masking_mode() }}' as masking,
    '{{ task() }}' as task,
    {{ cutoff_hours() if is_workup() and not has_own_cases() else 'null' }}::integer
        as cutoff_hours,
    {%- if has_own_cases() %}
        describe_cases() as staged_cases,
        json_extract_string(staged_cases, 'collection') as collection,
        cases_are_open() as open_data,
        open_data or json_extract(staged_cases, 'is_known')::boolean as published,
    {%- endif %}
    terminology_fingerprint() as terminology
