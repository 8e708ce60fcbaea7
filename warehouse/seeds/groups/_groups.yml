version: 2

# Cohorts and `compare --by` read these tables directly. Both are model-labelled.
seeds:
  - name: age_bands
    description: The first age of each band. A band ends where the next begins.
    config:
      column_types: {from_age: integer}
    data_tests:
      - is_key: {arguments: {columns: [from_age]}}

  - name: patient_groups
    description: >
      The group of each value that MIMIC-IV records. A cohort file may name a value or its group.
      `compare --by` uses the groups of sex and race. A value that is not listed is its own group.
    config:
      column_types: {variable: varchar, recorded_as: varchar, group_name: varchar}
    data_tests:
      - is_key: {arguments: {columns: [variable, recorded_as]}}
