-- Masked models read the mode from here, so that a partial build cannot mix two modes.
-- depends_on: {{ ref('clinical_names') }}

select
    '{{ masking_mode() }}' as masking,
    '{{ task() }}' as task,
    {{ cutoff_hours() if is_workup() else 'null' }}::integer as cutoff_hours,
    terminology_fingerprint() as terminology
