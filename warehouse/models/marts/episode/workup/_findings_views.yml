version: 2

models:
  - name: episode_labs
    description: The items measured in this visit, each with its readings, as `labs`.
    data_tests: &one_row_per_view
      - is_key: {arguments: {columns: [hadm_id, evidence_view]}}
  - name: episode_vitals
    description: The vital signs in time order, as `vitals`.
    data_tests: *one_row_per_view
  - name: episode_home_medications
    description: The drugs in alphabetical order, as `home_medications`.
    data_tests: *one_row_per_view
