version: 2

# The work-up's tools read these tables directly. All are model-labelled. A cell may hold several
# values, separated by `|`. Case, punctuation and plurals do not matter in a name.
seeds:
  - name: lab_tests
    description: >
      What order_labs knows. `items` are the labels in d_labitems that answer a test, with or
      without the name of their fluid; a test without any is always "not done". `name`, `also` and
      `items` all order it. It is served in the first of its `fluids` unless the order names another
      of them, and `any` allows every fluid. `note` is shown to whoever orders it.
    config:
      column_types: {name: varchar, fluids: varchar, items: varchar, also: varchar, note: varchar}
    data_tests:
      - is_key: {arguments: {columns: [name]}}

  - name: lab_panels
    description: >
      As lab_tests, but `tests` are tests, or panels from rows above. Each is taken in the panel's
      fluid if it can be, and may name its own, as in `urine sodium`.
    config:
      column_types: {name: varchar, fluids: varchar, tests: varchar, also: varchar, note: varchar}
    data_tests:
      - is_key: {arguments: {columns: [name]}}

  - name: lab_words
    description: >
      Words around the name of a test. A `fluid` means one of d_labitems, and a `spelling` means
      other words. A `filler` is ignored. An `optional` word is ignored unless a name has it: "iron
      panel" is not "iron". A `qualifier` makes another test of the name beside it, so "PSA, free"
      is never read as PSA.
    config:
      column_types: {role: varchar, means: varchar, written: varchar}
    data_tests:
      - is_key: {arguments: {columns: [written]}}

  - name: imaging_words
    description: >
      Words for a modality, for regions, or for an exam, which has both. They are looked for in
      orders and in the names of reports alike. A report answers an order that has its modality and
      shares a region with it. Of two modalities in one name, the one from the higher row counts, so
      "CT angiogram" is CT. A report that names none is an X-ray.
    config:
      column_types: {name: varchar, modality: varchar, regions: varchar, also: varchar}
    data_tests:
      - is_key: {arguments: {columns: [name]}}

  - name: other_orders
    description: >
      Words that show an order to be for another `tool`, or for something that no tool has, with the
      `advice` that it gets.
    config:
      column_types: {tool: varchar, written: varchar, advice: varchar}
    data_tests:
      - is_key: {arguments: {columns: [written]}}
