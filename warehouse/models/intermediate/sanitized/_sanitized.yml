# Evidence with its diagnoses masked, before any admission is set aside.
version: 2

models:
  - name: int_sanitized_radiology_reports
    description: The rows of int_radiology_reports, masked.
    data_tests:
      - is_key: {arguments: {columns: [note_id]}}
  - name: int_sanitized_microbiology
    description: The rows of int_microbiology, masked.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, micro_specimen_id, exposure]}}
  - name: int_sanitized_procedures
    description: The rows of int_procedures, masked.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, entry_number]}}
  - name: int_sanitized_measurements
    description: The rows of int_measurements, masked.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, evidence_view, entry_number]}}
