version: 2

models:
  - name: episode_written_results
    description: Results in words, in the case's order, as `written_results`.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, evidence_view]}}
