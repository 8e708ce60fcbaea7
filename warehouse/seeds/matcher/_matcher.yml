version: 2

# The matcher reads these tables directly. All are model-labelled.
seeds:
  - name: answer_cues
    description: >
      Phrases that part an answer into clauses. A `hedge` is ignored. `denies_next`, `denies_last`
      and `denies_either` negate the clause after, before, or on whichever side there is one;
      `denies_at_end` does so only as a clause's last word. What follows a `cause`, or precedes a
      `caused`, earns nothing. A `companion` earns only if it is linked to the diagnosis, a `place`
      locates it, and `list`, `alternative` and `stop` start another diagnosis.
    config:
      column_types: {phrase: varchar, cue: varchar}
    data_tests:
      - is_key: {arguments: {columns: [phrase]}}

  - name: rewordings
    description: >
      Regular expressions applied in order, before a text is parted into clauses. A pattern is tried
      only on text that holds its `trigger`.
    config:
      column_types: {trigger: varchar, pattern: varchar, becomes: varchar, example: varchar}
    data_tests:
      - is_key: {arguments: {columns: [pattern]}}

  - name: answer_abbreviations
    description: >
      Abbreviations that are spelled out wherever they stand in an answer, in any case. They
      overrule those of clinical_names, which always stand for a whole diagnosis.
    config:
      column_types: {abbreviation: varchar, stands_for: varchar}
    data_tests:
      - is_key: {arguments: {columns: [abbreviation]}}

  - name: same_meanings
    description: >
      Wordings that earn the same credit. `also_written` is a list separated by `|`. A run-together
      word such as `femoralneck` keeps its parts from being read apart.
    config:
      column_types: {wording: varchar, also_written: varchar}
    data_tests:
      - is_key: {arguments: {columns: [wording]}}

  - name: compound_names
    description: >
      Words that name another disease beside any of the words in `changed_by`: portal hypertension
      is not a kind of hypertension.
    config:
      column_types: {word: varchar, changed_by: varchar}
    data_tests:
      - is_key: {arguments: {columns: [word]}}

  - name: opposite_prefixes
    description: >
      Prefixes that turn a word into its opposite. An empty `opposite` is the bare word.
    config:
      column_types: {prefix: varchar, opposite: varchar}
    data_tests:
      - is_key: {arguments: {columns: [prefix]}}

  - name: exclusive_qualifiers
    description: >
      Each row is one side of a distinction. An answer earns nothing if it and the label both take a
      side, and share none. `only_beside` limits the distinction to pairs that hold one of its
      words.
    config:
      column_types: {distinction: varchar, only_beside: varchar, words: varchar}
    data_tests:
      - is_key: {arguments: {columns: [distinction, words]}}

  - name: generic_words
    description: >
      Words that name no diagnosis alone. A `vague` word needs more than a site, a `needs_site` word
      needs a site or a cause, and a `field` word names a branch of medicine. A `degree` word only
      grades a disease, and an `unneeded` word is ignored.
    config:
      column_types: {word: varchar, kind: varchar}
    data_tests:
      - is_key: {arguments: {columns: [word]}}

  - name: body_parts
    description: >
      Sites, and the sites they lie `within`. An answer earns nothing if none of its sites is the
      label's, lies within it, or holds it.
    config:
      column_types: {part: varchar, within: varchar}
    data_tests:
      - is_key: {arguments: {columns: [part]}}

  - name: word_kinds
    description: >
      Words that imply broader ones: warfarin is an anticoagulant, and a laceration an injury.
    config:
      column_types: {word: varchar, kind_of: varchar}
    data_tests:
      - is_key: {arguments: {columns: [word]}}

  - name: drug_classes
    description: >
      The drugs of each poisoning code, which the tabular list names only by class. Each implies its
      class, and each class implies "drug".
    config:
      column_types: {icd_code: varchar, drug_class: varchar, drugs: varchar}
    data_tests:
      - is_key: {arguments: {columns: [icd_code]}}

  - name: umbrella_diagnoses
    description: >
      Diagnoses that are a less detailed answer for codes of other families. `covers` lists the
      beginnings of those codes.
    config:
      column_types: {diagnosis: varchar, covers: varchar}
    data_tests:
      - is_key: {arguments: {columns: [diagnosis]}}

  - name: single_diseases
    description: >
      Families of clinical_names, each given by one of its codes, whose members are stages or
      complications of one disease. In any other family two named types, such as iron deficiency
      anemia and aplastic anemia, are different diseases.
    config:
      column_types: {icd_code: varchar, disease: varchar}
    data_tests:
      - is_key: {arguments: {columns: [icd_code]}}

  - name: linked_diagnoses
    description: >
      The only diagnoses that one answer may earn together, beyond those that ICD-10-CM combines. An
      answer whose own code begins with one of `diagnoses` may also earn one code that begins with
      one of `may_add`, if it names that complication, germ or drug. Each row lets an answer hold a
      second guess, so add only what clinicians write as one diagnosis. The search for a floor tries
      each `example`.
    config:
      column_types: {diagnoses: varchar, may_add: varchar, example: varchar}
    data_tests:
      - is_key: {arguments: {columns: [diagnoses, may_add]}}

  - name: lasting_conditions
    description: >
      Ranges of categories for which "history of X" means that the patient has X.
    config:
      column_types: {first_code: varchar, last_code: varchar, conditions: varchar}
    data_tests:
      - is_key: {arguments: {columns: [first_code]}}
