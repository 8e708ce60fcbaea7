# Charts as the runner reads them. Each view has at most one row per admission and evidence view,
# and its other columns are fields of `Chart`. A view may read only chart marts. Every list is
# ordered without ties, so that the same rows give the same bytes.
version: 2

models:
  - name: episode_profile
    description: The first observation, as `profile`.
    data_tests: &one_row_per_view
      - is_key: {arguments: {columns: [hadm_id, evidence_view]}}
  - name: episode_sections
    description: The discharge summary, as `note_id` and `sections`, a map from name to text.
    data_tests: *one_row_per_view
  - name: episode_radiology
    description: The reports in time order, as `radiology`.
    data_tests: *one_row_per_view
  - name: episode_microbiology
    description: The specimens in time order, with results and sensitivities, as `microbiology`.
    data_tests: *one_row_per_view
  - name: episode_measurements
    description: OMR by date, as `measurements` and `measurements_on_record`.
    data_tests: *one_row_per_view
  - name: episode_procedures
    description: The procedures by date, as `procedures`.
    data_tests: *one_row_per_view
