name: greenwhite
profile: greenwhite
require-dbt-version: ">=1.11.0"

# The medcorr target (see profiles.yml) parses only its own models, which saves seconds on each load.
model-paths: >-
  {{ (['warehouse/models/staging/medcorr', 'warehouse/models/intermediate/medcorr',
  'warehouse/models/marts/medcorr'] if target.name == 'medcorr' else ['warehouse/models']) | as_native }}
seed-paths: "{{ ([] if target.name == 'medcorr' else ['warehouse/seeds']) | as_native }}"
test-paths: "{{ ([] if target.name == 'medcorr' else ['warehouse/tests']) | as_native }}"
macro-paths: >-
  {{ (['warehouse/macros'] + (['warehouse/tests/generic'] if target.name == 'medcorr' else [])) | as_native }}

flags:
  send_anonymous_usage_stats: false
  warn_error_options:
    silence: [UnusedResourceConfigPath]

vars:
  # How long after admission a result may arrive and still be in the admission view.
  admission_view_hours: 24
  # How many outpatient measurements a case holds.
  measurement_limit: 20
  # A laboratory result without a storetime counts as known this long after it was drawn.
  unstored_lab_hours: 12
  # A result's time and id are packed into one number, which leaves this much room for the id.
  lab_ids_per_second: 500000000
  # Each kind goes from int_<kind> through int_sanitized_<kind> to chart_<kind>, unless other models
  # are named here. dbt orders the build by this list, and stops if a chart mart is missing from it.
  # A kind with `task: workup` exists only for that task, and its models are enabled only then.
  # So does one with `source: cases`, for the user's own cases.
  chart_marts:
    profiles: {unmasked: int_cohort, masked: int_cohort}
    note_sections: {masked: int_sanitized_sections}
    radiology_sections: {masked: int_sanitized_sections}
    radiology_reports: {}
    labs: {task: workup}
    vitals: {task: workup}
    home_medications: {task: workup, masked: int_home_medications}
    microbiology: {}
    procedures: {}
    measurements: {}
    complaints: {task: workup}
    earlier_diagnoses: {task: workup}
    written_results: {source: cases}

on-run-start: ["{{ check_chart_marts() ~ clear_gate_stamp() if target.name != 'medcorr' }}"]
on-run-end: ["{{ write_gate_stamp(results) if target.name != 'medcorr' }}"]

seeds:
  greenwhite:
    +schema: rules
    +post-hook: "{{ use_own_rules() }}"
    # Read by Python, not by any model. dbt only tests them, so `greenwhite build` leaves them out.
    cases:
      +tags: [python_rules]
    groups:
      +tags: [python_rules]
    matcher:
      +tags: [python_rules]
    orders:
      +tags: [python_rules]
    terminology:
      +tags: [python_rules]

models:
  greenwhite:
    +materialized: table
    staging:
      +schema: staging
      workup: &only_for_the_workup
        +enabled: "{{ (env_var('GREENWHITE_TASK', 'replay') == 'workup') | as_bool }}"
      cases: &only_for_own_cases
        +enabled: "{{ (env_var('GREENWHITE_CASES', '') != '') | as_bool }}"
      # Never built in the MIMIC warehouse. `greenwhite docs` enables them for the lineage graph.
      medcorr: &only_documented
        +enabled: "{{ var('document_medcorr', false) }}"
    intermediate:
      +schema: intermediate
      sanitized:
        workup: *only_for_the_workup
        +pre-hook: "{{ prepare_masker() }}"
      workup: *only_for_the_workup
      cases: *only_for_own_cases
      medcorr: *only_documented
    marts:
      medcorr: *only_documented
      chart:
        +schema: chart
        workup: *only_for_the_workup
        cases: *only_for_own_cases
        +contract: {enforced: true}
      episode:
        +schema: episode
        workup: *only_for_the_workup
        cases: *only_for_own_cases
        +materialized: view
      answer_key:
        +schema: answer_key
        +contract: {enforced: true}
      audit:
        +schema: audit

data_tests:
  greenwhite:
    gates:
      +tags: [gate]
      workup: *only_for_the_workup
