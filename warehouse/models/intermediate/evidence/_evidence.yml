version: 2

models:
  - name: int_radiology_sections
    description: One row per allowed part of a radiology report, before masking.
    data_tests:
      - is_key: {arguments: {columns: [note_id, part]}}
  - name: int_microbiology
    description: One row per cohort specimen, test, organism and antibiotic, before masking.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, micro_specimen_id, linked_by, exposure]}}
  - name: int_radiology_notes
    description: One row per radiology report or addendum.
    data_tests:
      - is_key: {arguments: {columns: [note_id]}}
  - name: int_radiology_reports
    description: One row per report of a cohort stay, with its exam name and how it was linked.
    data_tests:
      - is_key: {arguments: {columns: [note_id]}}
  - name: int_procedures
    description: One row per ICD or HCPCS procedure of a cohort stay, before masking.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, entry_number]}}
  - name: int_measurements
    description: One row per cohort stay, evidence view and OMR measurement.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, evidence_view, entry_number]}}

unit_tests:
  - name: ed_cultures_belong_to_the_stay_and_later_ones_do_not
    model: int_microbiology
    given:
      - input: ref('int_stays')
        rows: &stays
          - hadm_id: 10
            subject_id: 1
            stay_start: "2150-03-01 06:00:00"
            admittime: "2150-03-01 12:00:00"
            admission_view_end: "2150-03-02 12:00:00"
            stay_end: "2150-03-05 12:00:00"
      - input: ref('int_cohort')
        rows: *stays
      - input: ref('stg_microbiologyevents')
        format: csv
        rows: |
          micro_specimen_id,subject_id,hadm_id,chartdate,charttime,storetime
          1,1,,2150-03-01,2150-03-01 07:00:00,2150-03-01 09:00:00
          2,1,,2150-03-01,2150-03-01 07:00:00,2150-03-04 09:00:00
          3,1,,2150-03-03,,
          4,1,10,2150-03-04,2150-03-04 07:00:00,2150-03-09 09:00:00
          5,1,10,2150-03-05,2150-03-05 13:00:00,
          6,1,,2150-03-01,2150-03-01 05:00:00,
          7,2,,2150-03-02,2150-03-02 07:00:00,
          8,1,99,2150-03-02,2150-03-02 07:00:00,
    expect:
      format: csv
      rows: |
        micro_specimen_id,hadm_id,linked_by,exposure
        1,10,patient_and_time,admission
        2,10,patient_and_time,hindsight
        3,10,patient_and_time,hindsight
        4,10,hadm_id,hindsight

  - name: measurements_stop_at_discharge_and_before_arrival_in_the_admission_view
    model: int_measurements
    given:
      - input: ref('int_cohort')
        rows: *stays
      - input: ref('stg_omr')
        format: csv
        rows: |
          subject_id,chartdate,seq_num,result_name,result_value
          1,2149-01-01,1,Height,70
          1,2150-02-27,1,Weight,150
          1,2150-03-01,1,Weight,155
          1,2150-03-06,1,Weight,140
    expect:
      format: csv
      rows: |
        evidence_view,entry_number,result_value
        full,1,155
        full,2,70
        full,3,150
        admission,1,150
        admission,2,70
