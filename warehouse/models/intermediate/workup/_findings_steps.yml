version: 2

models:
  - name: int_lab_periods
    description: One row per period of a cohort patient's time.
    data_tests:
      - is_filled: {arguments: {columns: [subject_id, known_from, known_before]}}
  - name: int_lab_scan
    description: >
      One row per period, item, unit, range, flag and wording, with its first and last result. Rows
      that no case can use are counted by patient.
    data_tests:
      - is_filled: {arguments: {columns: [subject_id]}}
  - name: int_lab_wordings
    description: One row per value or comment that holds a result in words.
    data_tests:
      - is_key: {arguments: {columns: [wording]}}
  - name: int_labs
    description: One row per cohort stay, laboratory item and reading, before masking.
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, itemid, hours, known_by]}}
  - name: int_ed_stays
    description: One row per ED stay of a cohort admission.
    data_tests:
      - is_key: {arguments: {columns: [stay_id]}}
  - name: int_vitals
    description: One row per set of vital signs up to the cut-off, before masking.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, entry_number]}}
  - name: int_home_medications
    description: One row per cohort stay and drug recorded by the cut-off.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, drug]}}

unit_tests:
  - name: periods_before_visits_cover_a_patients_time_once
    model: int_lab_periods
    given:
      - input: ref('int_cohort')
        format: csv
        rows: |
          subject_id,hadm_id,stay_start,admission_view_end
          1,10,2150-03-01 06:00:00,2150-03-02 12:00:00
          1,11,2150-06-01 06:00:00,2150-06-02 12:00:00
    expect:
      format: csv
      rows: |
        hadm_id,period,known_from,known_before
        10,before,-infinity,2150-03-01 06:00:00
        11,before,2150-03-01 06:00:00,2150-06-01 06:00:00
        ,after,2150-06-01 06:00:00,infinity
        10,visit,2150-03-01 06:00:00,2150-03-02 12:00:01
        11,visit,2150-06-01 06:00:00,2150-06-02 12:00:01

  - name: a_result_counts_from_when_it_was_stored_or_else_twelve_hours_after_it_was_drawn
    model: int_lab_scan
    given:
      - input: ref('int_lab_periods')
        format: csv
        rows: |
          subject_id,hadm_id,period,drawn_from,known_from,known_before
          1,10,before,1900-01-01,1900-01-01,2150-03-01 06:00:00
          1,10,visit,2150-03-01 06:00:00,2150-03-01 06:00:00,2150-03-02 12:00:01
      - input: ref('stg_labevents')
        format: csv
        rows: |
          labevent_id,subject_id,itemid,charttime,storetime,value,valuenum
          1,1,1,2150-03-01 06:00:00,2150-03-01 07:00:00,___,1.5
          2,1,1,2150-03-02 11:00:00,2150-03-02 12:00:00,2.5,2.5
          3,1,1,2150-03-02 11:30:00,2150-03-02 12:01:00,9,9
          4,1,1,2150-03-02 13:00:00,2150-03-02 11:00:00,9,9
          5,1,2,2150-03-02 00:00:00,,3,3
          6,1,2,2150-03-02 00:01:00,,9,9
          7,1,1,2150-02-01 00:00:00,2150-02-01 01:00:00,1,1
          8,1,1,2150-03-01 05:00:00,2150-03-01 07:00:00,9,9
          9,1,1,,2150-03-01 07:00:00,9,9
          10,2,1,2150-03-01 06:00:00,2150-03-01 07:00:00,9,9
    expect:
      format: csv
      rows: |
        subject_id,period,itemid,is_dated,row_count,first_number,last_number
        1,visit,1,true,2,1.5,2.5
        1,visit,2,true,1,3,3
        1,before,1,true,1,1,1
        1,,,true,4,9,9
        1,,,false,1,,
        2,,,true,1,9,9

  - name: a_comment_gives_its_result_and_no_stock_sentence
    model: int_lab_wordings
    given:
      - input: ref('lab_wordings')
        format: sql
        rows: select * from rules.lab_wordings
      - input: ref('int_lab_scan')
        rows:
          - wording: <0.01.  cTropnT > 0.10 ng/mL suggests Acute MI.
          - wording: cTropnT > 0.10 ng/mL suggests Acute MI.
          - wording: IF FASTING, 70-100 NORMAL, >125 PROVISIONAL DIABETES.
          - wording: TR*.
          - wording: ">300"
          - wording: GREATER THAN 500.  VERIFIED.
          - wording: Using this patient's age,.  Estimated GFR = 36 if so.  GFR<60 = Chronic Kidney Disease.
          - wording: NO MONOCLONAL BAND SEEN; INTERPRETED BY ___.
          - wording: HOLD.  DISCARD GREATER THAN 4 HOURS OLD.
          - wording: UNABLE TO REPORT, SPECIMEN CLOTTED.
          - wording: ERROR
          - wording: DONE
          - wording: ___
    expect:
      rows:
        - {standard: "<0.01", free_text: null, is_starred: false}
        - {standard: TR, free_text: null, is_starred: true}
        - {standard: ">300", free_text: null, is_starred: false}
        - {standard: ">500", free_text: null, is_starred: false}
        - {standard: "36", free_text: null, is_starred: false}
        - {standard: null, free_text: NO MONOCLONAL BAND SEEN, is_starred: false}

  - name: vitals_of_every_ed_stay_are_kept_up_to_the_cutoff
    model: int_vitals
    given:
      - input: ref('int_ed_stays')
        format: csv
        rows: &ed_stays |
          hadm_id,subject_id,stay_id,intime,stay_start,admission_view_end
          10,1,7,2150-03-01 06:00:00,2150-03-01 06:00:00,2150-03-02 12:00:00
          10,1,8,2150-03-01 18:00:00,2150-03-01 06:00:00,2150-03-02 12:00:00
      - input: ref('stg_triage')
        format: csv
        rows: |
          subject_id,stay_id,heartrate
          1,7,70
          1,8,90
          1,9,1
      - input: ref('stg_vitalsign')
        format: csv
        rows: |
          subject_id,stay_id,charttime,heartrate
          1,7,2150-03-01 05:45:00,60
          1,7,2150-03-01 06:00:00,70
          1,7,2150-03-01 06:05:00,70
          1,7,2150-03-01 07:30:00,80
          1,7,2150-03-01 07:30:00,80
          1,7,2150-03-01 08:00:00,
          1,8,2150-03-02 12:01:00,1
          1,8,,1
    expect:
      format: csv
      rows: |
        entry_number,hours,is_triage,heartrate
        1,0,true,70
        2,0,false,60
        3,1.5,false,80
        4,12,true,90

  - name: each_drug_is_listed_once_if_recorded_by_the_cutoff
    model: int_home_medications
    given:
      - input: ref('int_ed_stays')
        format: csv
        rows: *ed_stays
      - input: ref('stg_medrecon')
        format: csv
        rows: |
          subject_id,stay_id,charttime,name
          1,7,2150-03-01 07:00:00,warfarin [Coumadin]
          1,8,2150-03-01 19:00:00,Warfarin
          1,7,2150-03-01 07:00:00,*iron liquid
          1,7,2150-03-01 07:00:00,asthma inhaler
          1,8,2150-03-02 12:01:00,apixaban
    expect:
      rows: [{drug: warfarin}, {drug: iron liquid}]

  - name: an_item_has_its_first_and_latest_result_and_the_last_one_before_any_visit
    model: int_labs
    given:
      - input: ref('lab_wordings')
        rows: [{meaning: no_test, pattern: hold}]
      - input: ref('int_lab_wordings')
        rows: [{wording: TR*., standard: TR, is_starred: true}]
      - input: ref('stg_d_labitems')
        rows: [{itemid: 1, label: Lipase}, {itemid: 2, label: Protein}, {itemid: 3, label: Red Top Hold}]
      - input: ref('int_cohort')
        rows: [{hadm_id: 10, stay_start: "2150-03-01"}, {hadm_id: 11, stay_start: "2150-06-01"}]
      - input: ref('int_lab_scan')
        format: csv
        rows: |
          subject_id,hadm_id,period,itemid,wording,is_flagged,ref_range_upper,first_place,last_place,first_number,last_number
          1,10,before,1,,false,60,1,3,11,13
          1,10,visit,2,TR*.,false,,4,4,,
          1,10,visit,3,,false,,4,4,1,1
          1,11,before,1,ERROR,false,60,5,5,,
          1,11,before,1,,false,50,2,2,12,12
          1,11,before,2,TR*.,false,,4,4,,
          1,11,visit,1,,true,60,6,8,600,800
          1,11,visit,1,,false,60,7,9,57,59
    expect:
      format: csv
      rows: |
        hadm_id,test,reading,valuenum,standard_result,flag
        10,Protein,first,,TR,abnormal
        11,Lipase,first,600,,high
        11,Lipase,latest,59,,
        11,Lipase,before,13,,
