# What White may not see.
version: 2

models:
  - name: labels
    description: One row per case and ICD-10 code. The first billed code is the principal one.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, icd_code]}}
    columns:
      - &hadm_id {name: hadm_id, data_type: bigint, description: The admission.}
      - {name: seq_num, data_type: bigint, description: Order of billing.}
      - name: icd_code
        data_type: varchar
        description: >
          ICD-10-CM, without its dot. For a diagnosis in a user's words, its code if it has one,
          then `_` and a hash of the words.
      - {name: long_title, data_type: varchar, description: Null if no dictionary has the code.}
      - {name: is_scored, data_type: boolean, description: "Outside the unscored chapters; in a work-up, a target."}
      - {name: is_principal, data_type: boolean, description: Billed first.}
      - {name: is_given, data_type: boolean, description: A chronic label that a work-up leaves readable.}

  - name: cases
    description: One row per case, with what choosing a pool and splitting results need.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
    columns:
      - *hadm_id
      - &subject_id {name: subject_id, data_type: bigint, description: The patient.}
      - {name: has_radiology, data_type: boolean, description: The full view serves a report.}
      - {name: has_microbiology, data_type: boolean, description: It serves a specimen.}
      - {name: has_procedures, data_type: boolean, description: It serves a procedure.}
      - {name: has_omr, data_type: boolean, description: It serves a measurement.}
      - {name: has_labs, data_type: boolean, description: A work-up serves a laboratory result.}
      - {name: has_vitals, data_type: boolean, description: A work-up serves vital signs.}
      - &score {name: evidence_score, data_type: integer, description: How many of these kinds it has.}
      - &recognisable
        name: principal_recognisable_full
        data_type: boolean
        description: The audit still finds the principal diagnosis in this view. Null if unscored.
      - {<<: *recognisable, name: principal_recognisable_admission}
      - &case_id {name: case_id, data_type: varchar, description: "Of an own case, as its file has it."}
      - {name: position, data_type: bigint, description: Its number in that file.}

  - name: episode_case
    description: One row per case and evidence view, with the fields of an episode beside its chart.
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, evidence_view]}}
    columns:
      - *hadm_id
      - {name: evidence_view, data_type: varchar, description: "`full` or `admission`."}
      - *subject_id
      - *score
      - {<<: *recognisable, name: principal_recognisable}
      - name: labels
        data_type: >-
          struct(icd_code varchar, title varchar, seq_num bigint, is_scored boolean,
          is_principal boolean, is_given boolean)[]
        description: The rows of `labels`, in billing order.
      - *case_id
