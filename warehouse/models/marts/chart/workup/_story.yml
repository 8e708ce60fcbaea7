version: 2

models:
  - name: chart_complaints
    description: One row per work-up that has a complaint; part of the first observation.
    config:
      meta: {tool: first_observation, time: charttime}
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
    columns:
      - &hadm_id {name: hadm_id, data_type: bigint, description: The admission.}
      - {name: charttime, data_type: timestamp, description: "Of triage, or else of arrival."}
      - {name: complaint, data_type: varchar, description: "Triage's or else the note's, masked."}

  - name: chart_earlier_diagnoses
    description: One row per work-up and title that was billed in an earlier stay.
    config:
      meta:
        tool: ask_history
        time: ended
        admission_view: before_arrival
        audited_as: {title: earlier_diagnoses}
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, title]}}
    columns:
      - *hadm_id
      - {name: entry_number, data_type: bigint, description: Order of serving.}
      - {name: ended, data_type: timestamp, description: When the last stay that had it ended.}
      - {name: days_before, data_type: bigint, description: From then to this arrival.}
      - {name: title, data_type: varchar, description: As billed. Never partly masked.}
