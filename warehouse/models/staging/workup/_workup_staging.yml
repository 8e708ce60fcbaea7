version: 2

models:
  - name: stg_labevents
    description: One row per laboratory result. Results from the ED have no hadm_id, so it is not read.
    data_tests:
      - is_filled: {arguments: {columns: [labevent_id, subject_id, itemid], first_rows: 100}}
  - name: stg_d_labitems
    description: One row per laboratory item. A label can repeat, across fluids and within one.
    data_tests:
      - is_key: {arguments: {columns: [itemid]}}
  - name: stg_edstays
    description: One row per ED stay. A visit that ended without admission has no hadm_id.
    data_tests:
      - is_key: {arguments: {columns: [stay_id]}}
  - name: stg_triage
    description: One row per ED stay. It has no time of its own, and counts as the stay's intime.
    data_tests:
      - is_key: {arguments: {columns: [stay_id]}}
  - name: stg_vitalsign
    description: One row per set of vital signs taken in the ED.
    data_tests:
      - is_filled: {arguments: {columns: [stay_id]}}
  - name: stg_medrecon
    description: One row per home medication and therapeutic class. The class is not read.
    data_tests:
      - is_filled: {arguments: {columns: [stay_id]}}
