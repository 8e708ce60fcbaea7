version: 2

seeds:
  - name: case_columns
    description: >
      Where each column of a table of own cases goes. A `place` is also its own heading, and so is
      every plain header of a served section in section_headers. `headings` are separated by `|`.
      Case, spaces and punctuation do not matter.
    config:
      column_types: {place: varchar, headings: varchar}
    data_tests:
      - is_key: {arguments: {columns: [place]}}
