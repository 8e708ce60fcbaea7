version: 2

sources:
  - name: own
    description: The file named by `greenwhite build --cases`.
    tables:
      - name: cases
        description: One row per case, with its recognised columns alone.

models:
  - name: stg_cases
    description: One row per case. Its hadm_id is a hash of its id and its text.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: stg_case_parts
    description: One row per cell or nested finding, with the place that its heading gives it.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, part]}}
  - name: stg_case_diagnoses
    description: One row per case and diagnosis. `icd_code` is a label's key, as in `labels`.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, icd_code]}}
