version: 2

models:
  - name: chart_written_results
    description: One row per result that one of the user's own cases gives in words.
    config:
      meta:
        tool: results in words
        untimed: Own cases have no times.
        never_masked: [result_group]
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, part]}}
    columns:
      - {name: hadm_id, data_type: bigint, description: The case.}
      - {name: part, data_type: integer, description: Order within the case.}
      - {name: result_group, data_type: varchar, description: "`labs`, `imaging` or `vitals`."}
      - {name: name, data_type: varchar, description: "Of the test, masked. Null for a whole cell."}
      - {name: text, data_type: varchar, description: Masked.}
