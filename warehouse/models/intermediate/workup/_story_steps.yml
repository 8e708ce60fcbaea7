# Who is a work-up, what is to be found, and the story that it starts from.
version: 2

models:
  - name: int_ed_visits
    description: One row per admission that came through the ED, with its arrival and complaint.
    data_tests: &one_row_per_admission
      - is_key: {arguments: {columns: [hadm_id]}}
  - name: int_acute_codes
    description: One row per billed, scored code that is to be found wherever it is billed.
    data_tests:
      - is_key: {arguments: {columns: [icd_code]}}
  - name: int_targets
    description: One row per work-up, with the code and title of each label to be found.
    data_tests: *one_row_per_admission
  - name: int_label_roles
    description: One row per work-up and code, saying whether it is a target, given or masked.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, icd_code]}}
  - name: int_complaint_masks
    description: One row per work-up, with the targets and shorthand that its complaint loses.
    data_tests: *one_row_per_admission
  - name: int_complaints
    description: One row per work-up that has a complaint, before masking.
    data_tests: *one_row_per_admission
  - name: int_sanitized_complaints
    description: The rows of int_complaints, masked.
    data_tests: *one_row_per_admission
  - name: int_earlier_titles
    description: One row per billed code and version that a history may list.
    data_tests:
      - is_key: {arguments: {columns: [icd_code, icd_version]}}
  - name: int_earlier_diagnoses
    description: One row per work-up and title from an earlier stay that gives no target away.
    data_tests: &one_row_per_title
      - is_key: {arguments: {columns: [hadm_id, title]}}
  - name: int_sanitized_earlier_diagnoses
    description: The rows of int_earlier_diagnoses that the masker leaves whole.
    data_tests: *one_row_per_title

unit_tests:
  - name: the_seed_overrules_the_title_and_the_title_overrules_the_indicator
    model: int_acute_codes
    given:
      - input: ref('int_diagnosis_titles')
        format: csv
        rows: |
          icd_code,long_title,is_scored
          N390,Urinary tract infection,true
          I10,Essential hypertension,true
          I5033,Acute on chronic diastolic heart failure,true
          J479,Bronchiectasis without (acute) exacerbation,true
          G893,Neoplasm related pain (acute) (chronic),true
          I214,Non-ST elevation myocardial infarction,true
          I21A1,Myocardial infarction type 2,true
          U999,A code that the indicator lacks,true
          R05,Cough,false
      - input: ref('int_diagnoses')
        format: sql
        rows: >
          select unnest(['N390', 'I10', 'I5033', 'J479', 'G893', 'I214', 'I21A1', 'U999', 'R05'])
          as icd_code
      - input: ref('target_overrides')
        format: csv
        rows: |
          icd_prefix,is_acute
          I21,true
          I21.A,false
          G893,false
    expect:
      rows: [{icd_code: N390}, {icd_code: I5033}, {icd_code: I214}, {icd_code: U999}]

  - name: a_patient_arrives_at_the_first_ed_visit_and_triage_must_precede_the_cutoff
    model: int_ed_visits
    given:
      - input: ref('stg_admissions')
        format: csv
        rows: |
          subject_id,hadm_id,admittime,dischtime
          1,10,2150-03-01 12:00:00,2150-03-05 12:00:00
          2,20,2150-03-01 12:00:00,2150-03-05 12:00:00
          3,30,2150-03-01 12:00:00,2150-03-05 12:00:00
      - input: ref('stg_edstays')
        format: csv
        rows: |
          subject_id,hadm_id,stay_id,intime
          1,10,1,2150-03-01 02:00:00
          1,10,2,2150-03-01 09:00:00
          2,20,3,2152-01-01 00:00:00
          9,30,4,2150-03-01 09:00:00
      - input: ref('stg_triage')
        rows: [{subject_id: 1, stay_id: 2}, {subject_id: 2, stay_id: 3}, {subject_id: 9, stay_id: 4}]
    expect:
      format: csv
      rows: |
        hadm_id,intime,has_triage
        10,2150-03-01 02:00:00,true
        20,2152-01-01 00:00:00,false

  - name: an_earlier_diagnosis_is_from_a_stay_that_ended_before_arrival_and_gives_nothing_away
    model: int_earlier_diagnoses
    given:
      - input: ref('int_masking_settings')
        rows: [{masking: labels}]
      - input: ref('int_cohort')
        rows: [{hadm_id: 10, subject_id: 1, stay_start: "2150-03-01 06:00:00"}]
      - input: ref('int_targets')
        format: sql
        rows: select 10 as hadm_id, [['N179', 'Acute kidney failure, unspecified']] as targets
      - input: ref('int_stays')
        format: csv
        rows: |
          hadm_id,subject_id,stay_end,has_possible_times
          1,1,2150-01-01 12:00:00,true
          2,1,2150-02-27 12:00:00,true
          3,1,2150-03-01 07:00:00,true
          4,1,2150-02-01 12:00:00,false
      - input: ref('int_diagnoses')
        format: csv
        rows: |
          hadm_id,icd_code,icd_version,seq_num
          1,M109,10,1
          2,M109,10,1
          2,N170,10,2
          3,L409,10,1
          4,L409,10,1
      - input: ref('int_earlier_titles')
        format: csv
        rows: |
          icd_code,icd_version,title
          M109,10,Gout
          N170,10,Acute kidney failure with tubular necrosis
          L409,10,Psoriasis
    expect:
      rows: [{hadm_id: 10, title: Gout, days_before: 2}]
