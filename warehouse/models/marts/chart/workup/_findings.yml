# What only a work-up serves. ../_chart.yml explains the keys.
version: 2

models:
  - name: chart_labs
    description: One row per case, laboratory item and reading.
    config:
      meta:
        tool: order_labs
        time: known_by
        same_for_everybody: [test, fluid, category, standard_result, unit]
        never_masked: [reading, flag]
        audited_as: {free_text: result}
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, itemid, reading]}}
    columns:
      - &hadm_id {name: hadm_id, data_type: bigint, description: The admission.}
      - {name: itemid, data_type: bigint, description: The item in d_labitems.}
      - {name: reading, data_type: varchar, description: "`first` or `latest` of this visit, or the last from `before` it."}
      - {name: test, data_type: varchar, description: The item's name.}
      - {name: fluid, data_type: varchar, description: What was tested.}
      - {name: category, data_type: varchar, description: "Chemistry, Hematology or Blood Gas."}
      - {name: known_by, data_type: timestamp, description: The result was known at this time or earlier.}
      - &hours {name: hours, data_type: double, description: From arrival to when it was taken.}
      - {name: valuenum, data_type: double, description: "The result, if it is a number."}
      - {name: standard_result, data_type: varchar, description: "Or else one that the lab_wordings seed knows, such as NEG."}
      - {name: free_text, data_type: varchar, description: "Or else its first sentence, masked."}
      - {name: unit, data_type: varchar, description: As recorded.}
      - {name: ref_range_lower, data_type: double, description: The lowest normal value.}
      - {name: ref_range_upper, data_type: double, description: The highest normal value.}
      - {name: flag, data_type: varchar, description: "`high`, `low` or `abnormal`, if the laboratory flagged it."}

  - name: chart_vitals
    description: One row per set of vital signs, at triage or later in the ED.
    config:
      meta:
        tool: get_vitals
        time: charttime
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, entry_number]}}
    columns:
      - *hadm_id
      - {name: entry_number, data_type: bigint, description: Order of serving.}
      - {name: charttime, data_type: timestamp, description: When it was taken.}
      - *hours
      - {name: is_triage, data_type: boolean, description: Taken on entering the ED.}
      - {name: temperature, data_type: double, description: "In Fahrenheit, though a few are in Celsius."}
      - {name: heartrate, data_type: double, description: Beats a minute.}
      - {name: resprate, data_type: double, description: Breaths a minute.}
      - {name: o2sat, data_type: double, description: "Oxygen saturation, in percent."}
      - {name: sbp, data_type: double, description: "Systolic pressure, in mmHg."}
      - {name: dbp, data_type: double, description: "Diastolic pressure, in mmHg."}
      - {name: rhythm, data_type: varchar, description: "The heart's rhythm in words, masked."}
      - {name: pain, data_type: varchar, description: "A score or words, masked."}

  - name: chart_home_medications
    description: One row per case and drug that the patient was taking.
    config:
      meta:
        time: charttime
        same_for_everybody: [drug]
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, drug]}}
    columns:
      - *hadm_id
      - {name: drug, data_type: varchar, description: "Its name, which is the same for everybody."}
      - {name: charttime, data_type: timestamp, description: When it was first recorded.}
