version: 2

models:
  - name: audit_served_text
    description: One row per text that a tool can return.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, section, exposure, text]}}
  - name: audit_unmasked_text
    description: The same texts before masking.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, section, exposure], first_rows: 100}}
  - name: audit_masked_amounts
    description: One row per case, tool, section and exposure, with how much of it was masked.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, tool, section, exposure]}}
  - name: audit_label_signs
    description: One row per scored code and way in which the residual detector recognises it.
    data_tests:
      - is_key: {arguments: {columns: [icd_code, sign, stems]}}
  - name: audit_residuals
    description: One row per label, sign of it and section in which that sign was found.
    data_tests:
      - is_key: {arguments: {columns: [stage, hadm_id, tool, section, exposure, icd_code, sign]}}
  - name: audit_leakage
    description: One row per evidence view, tool and section, with totals.
    data_tests:
      - is_key: {arguments: {columns: [evidence_view, tool, section]}}
  - name: audit_unrecognised_headers
    description: One row per unknown header under which text was withheld.
    data_tests:
      - is_key: {arguments: {columns: [note_type, header]}}
  - name: audit_case_quality
    description: One row per case, with the figures that Great Expectations checks.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: audit_cohort_funnel
    description: One row per step from all admissions to the cases.
    data_tests:
      - is_key: {arguments: {columns: [step_number]}}
  - name: audit_source_tables
    description: One row per source table, found or not.
    data_tests:
      - is_key: {arguments: {columns: [source_table]}}
  - name: audit_set_aside
    description: One row per admission that is not served, and place where it would fail a text gate.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, gate, tool, section, reason]}}
  - name: audit_time_cuts
    description: One row per view, kind of evidence and reason for which time keeps it out of a chart.
    data_tests:
      - is_key: {arguments: {columns: [evidence_view, evidence, reason]}}

unit_tests:
  - name: whatever_a_time_window_cuts_is_counted_with_its_reason
    model: audit_time_cuts
    overrides: {macros: {is_workup: false}}
    given:
      - input: ref('int_cohort')
        rows:
          - &stay
            hadm_id: 10
            subject_id: 1
            stay_start: "2150-03-01 06:00:00"
            admission_view_end: "2150-03-02 12:00:00"
            stay_end: "2150-03-05 12:00:00"
      - input: ref('int_stays')
        rows:
          - *stay
          - {subject_id: 1, stay_start: "2150-06-01 00:00:00", stay_end: "2150-06-05 00:00:00"}
      - input: ref('audit_set_aside')
        rows: []
      - input: ref('stg_microbiologyevents')
        format: csv
        rows: |
          micro_specimen_id,subject_id,hadm_id,chartdate,charttime
          1,1,10,2150-03-05,2150-03-05 13:00:00
          1,1,10,2150-03-05,2150-03-05 13:00:00
          2,1,10,2150-03-05,2150-03-05 12:00:00
          3,1,,2150-03-01,
          4,1,,2150-03-01,2150-03-01 05:00:00
          5,1,,2150-03-02,
          6,1,,2150-06-02,
          7,2,,2150-03-09,
      - input: ref('int_radiology_notes')
        format: csv
        rows: |
          subject_id,hadm_id,charttime
          1,10,
          1,,
          1,,2150-03-06 00:00:00
          1,11,2150-06-02 00:00:00
      - input: ref('stg_procedures_icd')
        rows: [{hadm_id: 10, chartdate: "2150-03-05"}, {hadm_id: 10, chartdate: "2150-03-06"}]
      - input: ref('stg_hcpcsevents')
        rows: [{hadm_id: 10, chartdate: "2150-03-07"}]
      - input: ref('stg_omr')
        format: csv
        rows: |
          subject_id,chartdate,result_name,result_value
          1,2150-02-28,Weight,150
          1,2150-03-01,Weight,150
          1,2150-03-06,Weight,150
          1,2150-03-06,Height,70
      - input: ref('int_microbiology')
        format: csv
        rows: |
          hadm_id,micro_specimen_id,chartdate,resulted_by
          10,2,2150-03-05,2150-03-06 00:00:00
          10,5,2150-03-02,
      - input: ref('int_radiology_reports')
        format: csv
        rows: |
          hadm_id,note_id,charttime,resulted_by
          10,a,2150-03-02 11:00:00,2150-03-02 12:00:00
          10,b,2150-03-02 11:00:00,2150-03-02 13:00:00
    expect:
      format: csv
      rows: |
        evidence_view,evidence,reason,items,admissions
        full,specimens,after the stay,1,1
        full,specimens,"no hadm_id or time, on the day of arrival",1,1
        full,specimens,"no hadm_id, before the stay",1,1
        full,radiology reports,undated,1,1
        full,radiology reports,"no hadm_id, undated",1,1
        full,radiology reports,"no hadm_id, after the stay",1,1
        full,procedures,after the stay,2,1
        full,measurements,after the stay,2,1
        admission,measurements,from the day of arrival on,1,1
        admission,specimens,collected too late,1,1
        admission,specimens,result undated,1,1
        admission,radiology reports,result stored too late,1,1
