version: 2

models:
  - name: int_case_parts
    description: One row per placed cell or finding, bound for a section or for a group of results.
    data_tests: &one_row_per_part
      - is_key: {arguments: {columns: [hadm_id, part]}}
  - name: int_case_sections
    description: One row per case, section and exposure, in the columns of int_note_sections.
    data_tests: *one_row_per_part
  - name: int_written_results
    description: One row per result that a case gives in words.
    data_tests: *one_row_per_part
  - name: int_sanitized_written_results
    description: The same, with names and texts masked.
    data_tests: *one_row_per_part

unit_tests:
  - name: a_cell_keeps_its_place_and_loses_only_a_stated_diagnosis
    model: int_case_parts
    overrides: {macros: {is_workup: true}}
    given:
      - input: ref('int_cohort')
        rows: [{hadm_id: 1}]
      - input: ref('stg_case_parts')
        rows:
          - {hadm_id: 1, part: 1, place: allergies, text: "Plan: none. Final diagnosis: flu"}
          - {hadm_id: 1, part: 2, place: pertinent_results, name: Sodium, text: low}
          - {hadm_id: 1, part: 3, place: pertinent_results, name: "Biopsy: Diagnosis", text: flu}
          - {hadm_id: 1, part: 4, place: text, text: Cough.}
          - {hadm_id: 2, part: 1, place: allergies, text: None.}
    expect:
      rows:
        - {part: 1, section: allergies, result_group: null, text: "Plan: none."}
        - {part: 2, section: null, result_group: labs, text: low}
