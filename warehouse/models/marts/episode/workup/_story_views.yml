version: 2

models:
  - name: episode_earlier_diagnoses
    description: The diagnoses of earlier stays, latest first, as `earlier_diagnoses`.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, evidence_view]}}
