version: 2

models:
  - name: int_sanitized_labs
    description: The rows of int_labs, masked.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, itemid, reading]}}
  - name: int_sanitized_vitals
    description: The rows of int_vitals, masked.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, entry_number]}}
