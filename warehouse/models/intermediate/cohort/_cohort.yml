version: 2

models:
  - name: int_stays
    description: One row per admission, with the patient's age and the stay's time limits.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: int_diagnosis_titles
    description: One row per ICD-10 code, with its title and whether it is scored.
    data_tests:
      - is_key: {arguments: {columns: [icd_code]}}
  - name: int_diagnoses
    description: One row per admission, code and version.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, icd_code, icd_version]}}
  - name: int_coded_admissions
    description: One row per admission that has a diagnosis, saying whether its codes qualify.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: int_candidates
    description: One row per admission whose codes qualify, saying whether its notes are read.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: int_discharge_notes
    description: One row per discharge summary or addendum.
    data_tests:
      - is_key: {arguments: {columns: [note_id]}}
  - name: int_admission_funnel
    description: One row per admission, with each step towards the strict cohort.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: int_cohort
    description: One row per admission of the strict cohort whose times are possible, if it is built.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: int_chosen
    description: Under `build --cohort`, one row per admission that the cohort file chooses.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: int_masking_settings
    description: One row, with the masking mode, the task, its cut-off and a hash of the terminology.
    data_tests:
      - is_key: {arguments: {columns: [masking, terminology]}}
  - name: int_codes_to_mask
    description: One row per cohort admission, with the codes that the masker is told of.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}

unit_tests:
  - name: age_advances_from_the_anchor_year_and_a_stay_starts_in_the_ed
    model: int_stays
    overrides: {macros: {is_workup: false, has_own_cases: false}}
    given:
      - input: ref('stg_patients')
        rows: [{subject_id: 1, anchor_age: 60, anchor_year: 2150}]
      - input: ref('stg_admissions')
        format: csv
        rows: |
          hadm_id,subject_id,edregtime,admittime,dischtime
          10,1,2153-03-01 06:00:00,2153-03-01 12:00:00,2153-03-05 12:00:00
          11,1,,2150-03-01 12:00:00,2150-03-01 18:00:00
          12,2,,2150-03-01 12:00:00,2150-03-05 12:00:00
    expect:
      format: csv
      rows: |
        hadm_id,age,stay_start,admission_view_end,has_profile
        10,63,2153-03-01 06:00:00,2153-03-02 12:00:00,true
        11,60,2150-03-01 12:00:00,2150-03-01 18:00:00,true
        12,,2150-03-01 12:00:00,2150-03-02 12:00:00,false

  - name: a_stay_ends_at_a_later_death_and_its_times_must_be_possible
    model: int_stays
    overrides: {macros: {is_workup: false, has_own_cases: false}}
    given:
      - input: ref('stg_patients')
        rows: []
      - input: ref('stg_admissions')
        format: csv
        rows: |
          hadm_id,edregtime,admittime,dischtime,deathtime
          1,,2150-03-01 12:00:00,2150-03-05 00:00:00,2150-03-05 22:20:00
          2,,2150-03-01 12:00:00,2150-03-01 00:00:00,2150-03-01 22:20:00
          3,,2150-03-01 12:00:00,2150-03-05 23:00:00,2150-03-06 01:00:00
          4,,2150-03-01 12:00:00,2150-03-05 12:00:00,2150-03-05 09:00:00
          5,,2150-03-01 12:00:00,2150-03-01 18:00:00,2150-03-01 00:00:00
          6,,2150-03-01 12:00:00,,2150-03-05 09:00:00
          7,2150-03-01 06:00:00,2150-03-01 12:00:00,2150-03-01 09:00:00,
          8,,2150-03-01 12:00:00,,
          9,,2150-03-01 12:00:00,2150-03-05 12:00:00,2150-03-07 09:00:00
          10,,2150-03-01 12:00:00,2150-03-05 12:00:00,2150-03-01 09:00:00
    expect:
      format: csv
      rows: |
        hadm_id,stay_end,admission_view_end,has_possible_times
        1,2150-03-05 22:20:00,2150-03-02 12:00:00,true
        2,2150-03-01 22:20:00,2150-03-01 22:20:00,true
        3,2150-03-06 01:00:00,2150-03-02 12:00:00,true
        4,2150-03-05 12:00:00,2150-03-02 12:00:00,true
        5,2150-03-01 18:00:00,2150-03-01 18:00:00,true
        6,2150-03-05 09:00:00,2150-03-02 12:00:00,true
        7,2150-03-01 09:00:00,2150-03-01 09:00:00,false
        8,,2150-03-02 12:00:00,false
        9,2150-03-05 12:00:00,2150-03-02 12:00:00,false
        10,2150-03-05 12:00:00,2150-03-02 12:00:00,false

  - name: a_repeated_code_counts_once_and_an_icd9_code_is_never_scored
    model: int_diagnoses
    overrides: {macros: {has_own_cases: false}}
    given:
      - input: ref('int_diagnosis_titles')
        rows: [{icd_code: E8881, is_scored: true}, {icd_code: R079, is_scored: false}]
      - input: ref('stg_diagnoses_icd')
        format: csv
        rows: |
          hadm_id,seq_num,icd_code,icd_version
          10,1,R079,10
          10,2,E8881,10
          10,5,E8881,10
          11,1,E8881,9
    expect:
      format: csv
      rows: |
        hadm_id,seq_num,icd_code,is_scored,is_principal
        10,1,R079,false,true
        10,2,E8881,true,false
        11,1,E8881,false,true
