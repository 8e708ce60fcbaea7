# `greenwhite.sources` reads this file to find and check the tables. Only the columns
# listed here are ever read, which keeps outcomes such as discharge_location out of the warehouse.
version: 2

sources:
  - name: hosp
    description: MIMIC-IV's hospital module.
    tables:
      - name: patients
        description: One row per patient.
        config: {meta: {required: true}}
        columns:
          - {name: subject_id, data_type: bigint}
          - name: gender
          - {name: anchor_age, data_type: bigint}
          - {name: anchor_year, data_type: bigint}
      - name: admissions
        description: One row per hospital stay.
        config: {meta: {required: true}}
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: hadm_id, data_type: bigint}
          - {name: admittime, data_type: timestamp}
          - {name: dischtime, data_type: timestamp}
          - name: admission_type
          - name: admission_location
          - {name: race, config: {meta: {formerly: ethnicity}}}
          - {name: edregtime, data_type: timestamp, config: {meta: {optional: true}}}
          - {name: deathtime, data_type: timestamp, config: {meta: {optional: true}}}
      - name: diagnoses_icd
        description: The codes billed for each stay.
        config: {meta: {required: true}}
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: hadm_id, data_type: bigint}
          - {name: seq_num, data_type: bigint}
          - name: icd_code
          - {name: icd_version, data_type: bigint}
      - name: d_icd_diagnoses
        description: Titles of diagnosis codes.
        config: {meta: {required: true}}
        columns: [{name: icd_code}, {name: icd_version, data_type: bigint}, {name: long_title}]
      - name: procedures_icd
        description: The procedures billed for each stay.
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: hadm_id, data_type: bigint}
          - {name: seq_num, data_type: bigint}
          - {name: chartdate, data_type: date}
          - name: icd_code
          - {name: icd_version, data_type: bigint}
      - name: d_icd_procedures
        description: Titles of procedure codes.
        columns: [{name: icd_code}, {name: icd_version, data_type: bigint}, {name: long_title}]
      - name: hcpcsevents
        description: The HCPCS services billed for each stay.
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: hadm_id, data_type: bigint}
          - {name: chartdate, data_type: date}
          - name: hcpcs_cd
          - {name: seq_num, data_type: bigint}
          - {name: short_description, config: {meta: {optional: true}}}
      - name: d_hcpcs
        description: Descriptions of HCPCS codes.
        columns:
          - name: code
          - {name: long_description, config: {meta: {optional: true}}}
          - name: short_description
      - name: microbiologyevents
        description: One row per specimen, test, organism and antibiotic.
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: hadm_id, data_type: bigint}
          - {name: micro_specimen_id, data_type: bigint}
          - {name: chartdate, data_type: date}
          - {name: charttime, data_type: timestamp}
          - name: spec_type_desc
          - {name: test_seq, data_type: bigint, config: {meta: {optional: true}}}
          - {name: storedate, data_type: date, config: {meta: {optional: true}}}
          - {name: storetime, data_type: timestamp, config: {meta: {optional: true}}}
          - name: test_name
          - name: org_name
          - {name: isolate_num, data_type: bigint, config: {meta: {optional: true}}}
          - name: ab_name
          - {name: dilution_text, config: {meta: {optional: true}}}
          - name: interpretation
          - {name: comments, config: {meta: {optional: true}}}
      - name: omr
        description: Measurements such as weight and blood pressure, over a patient's whole record.
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: chartdate, data_type: date}
          - {name: seq_num, data_type: bigint}
          - name: result_name
          - {name: result_value, config: {meta: {never_null: true}}}
      - name: labevents
        description: One row per laboratory result.
        config: {meta: {task: workup}}
        columns:
          - {name: labevent_id, data_type: bigint}
          - {name: subject_id, data_type: bigint}
          - {name: itemid, data_type: bigint}
          - {name: charttime, data_type: timestamp}
          - {name: storetime, data_type: timestamp}
          - name: value
          - {name: valuenum, data_type: double}
          - name: valueuom
          - {name: ref_range_lower, data_type: double}
          - {name: ref_range_upper, data_type: double}
          - name: flag
          - name: comments
      - name: d_labitems
        description: Names of laboratory items.
        config: {meta: {task: workup}}
        columns:
          - {name: itemid, data_type: bigint}
          - name: label
          - name: fluid
          - name: category

  - name: ed
    description: MIMIC-IV-ED. Its diagnoses, dispositions, drug classes and treatment are never read.
    tables:
      - name: edstays
        description: One row per visit to the emergency department.
        config: {meta: {task: workup}}
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: stay_id, data_type: bigint}
          - {name: hadm_id, data_type: bigint}
          - {name: intime, data_type: timestamp}
      - name: triage
        description: The complaint and vital signs on arrival.
        config: {meta: {task: workup}}
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: stay_id, data_type: bigint}
          - {name: temperature, data_type: double}
          - {name: heartrate, data_type: double}
          - {name: resprate, data_type: double}
          - {name: o2sat, data_type: double}
          - {name: sbp, data_type: double}
          - {name: dbp, data_type: double}
          - name: pain
          - name: chiefcomplaint
      - name: vitalsign
        description: Vital signs during the visit.
        config: {meta: {task: workup}}
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: stay_id, data_type: bigint}
          - {name: charttime, data_type: timestamp}
          - {name: temperature, data_type: double}
          - {name: heartrate, data_type: double}
          - {name: resprate, data_type: double}
          - {name: o2sat, data_type: double}
          - {name: sbp, data_type: double}
          - {name: dbp, data_type: double}
          - name: rhythm
          - name: pain
      - name: medrecon
        description: The medications that the patient was taking before the visit.
        config: {meta: {task: workup}}
        columns:
          - {name: subject_id, data_type: bigint}
          - {name: stay_id, data_type: bigint}
          - {name: charttime, data_type: timestamp}
          - name: name

  - name: note
    description: MIMIC-IV-Note.
    tables:
      - name: discharge
        description: Discharge summaries and their addenda.
        config: {meta: {required: true}}
        columns:
          - name: note_id
          - {name: subject_id, data_type: bigint}
          - {name: hadm_id, data_type: bigint}
          - {name: note_type, config: {meta: {optional: true}}}
          - {name: note_seq, data_type: bigint, config: {meta: {optional: true}}}
          - name: text
      - name: radiology
        description: Radiology reports and their addenda.
        columns:
          - name: note_id
          - {name: subject_id, data_type: bigint}
          - {name: hadm_id, data_type: bigint}
          - {name: note_type, config: {meta: {optional: true}}}
          - {name: charttime, data_type: timestamp}
          - {name: storetime, data_type: timestamp, config: {meta: {optional: true}}}
          - name: text
      - name: radiology_detail
        description: Exam names and links between reports, as key and value.
        columns:
          - name: note_id
          - {name: subject_id, data_type: bigint}
          - name: field_name
          - name: field_value
          - {name: field_ordinal, data_type: bigint}
