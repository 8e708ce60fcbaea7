version: 2

models:
  - name: stg_patients
    description: One row per patient.
    data_tests:
      - is_key: {arguments: {columns: [subject_id]}}
  - name: stg_admissions
    description: One row per admission. Its deathtime serves only to find the stay's end.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: stg_diagnoses_icd
    description: One row per billed code. A code can repeat within an admission.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, seq_num, icd_code, icd_version]}}
    columns:
      - name: icd_version
        data_tests:
          - accepted_values: {arguments: {values: [9, 10], quote: false}}
  - name: stg_d_icd_diagnoses
    description: One row per diagnosis code and version. Some codes exist in both versions.
    data_tests:
      - is_filled: {arguments: {columns: [icd_code, icd_version]}}
  - name: stg_procedures_icd
    description: One row per billed procedure.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, icd_code, icd_version]}}
  - name: stg_d_icd_procedures
    description: One row per procedure code and version.
    data_tests:
      - is_filled: {arguments: {columns: [icd_code, icd_version]}}
  - name: stg_hcpcsevents
    description: One row per billed HCPCS service.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, hcpcs_cd]}}
  - name: stg_d_hcpcs
    description: One row per HCPCS code. Most have no long description.
    data_tests:
      - is_filled: {arguments: {columns: [code]}, config: {severity: warn}}
  - name: stg_microbiologyevents
    description: One row per specimen, test, organism and antibiotic. A third have no hadm_id.
    data_tests:
      - is_filled: {arguments: {columns: [subject_id, micro_specimen_id]}}
  - name: stg_omr
    description: One row per measurement, including those after the admission.
    data_tests:
      - is_filled: {arguments: {columns: [subject_id, chartdate]}}
  - name: stg_discharge
    description: One row per discharge summary or addendum. int_discharge_notes tests its key.
    data_tests:
      - is_filled: {arguments: {columns: [note_id, subject_id], first_rows: 100}}
  - name: stg_radiology
    description: One row per radiology report or addendum. int_radiology_notes tests its key.
    data_tests:
      - is_filled: {arguments: {columns: [note_id, subject_id], first_rows: 100}}
  - name: stg_radiology_detail
    description: One row per report, field and ordinal.
    data_tests:
      - is_filled: {arguments: {columns: [note_id, field_name]}}
