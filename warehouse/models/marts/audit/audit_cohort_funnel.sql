{%- set served = ('In the cohort file, and not' if has_cohort() else 'Not')
    ~ ' set aside by a text gate (the cases)' %}
{%- set steps = [
    ('true', 'Admissions'),
    ('has_profile', 'With a patient profile'),
    ('has_story', 'With a discharge note' ~ (' or an ED triage row' if is_workup() else '')),
    ('is_usable', 'With a diagnosis (usable)'),
    ('is_icd10', 'Every diagnosis is ICD-10'),
    ('is_strict', 'The principal diagnosis is scored' if is_workup()
        else 'At least one scored diagnosis (strict cohort)'),
    ('is_eligible', 'With possible times'),
    ('is_served', served),
] if not has_own_cases() else [
    ('true', 'In the file'),
    ('has_story', 'With text'),
    ('is_usable', 'With a diagnosis'),
    ('is_strict', 'The principal diagnosis is scored' if is_workup()
        else 'At least one scored diagnosis'),
    ('is_served', served),
] %}

with funnel as (
    select
        *,
        hadm_id in (select served.hadm_id from {{ ref('chart_profiles') }} as served) as is_served
    from {{ ref('int_admission_funnel') }}
)

{% for condition, step in steps %}
    select
        {{ loop.index }} as step_number,
        '{{ step }}' as step,
        count(*) as admissions,
        count(distinct subject_id) as patients
    from funnel
    where {{ condition }}
    {{ 'union all' if not loop.last }}
{% endfor %}
