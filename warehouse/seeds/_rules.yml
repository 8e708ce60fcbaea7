version: 2

seeds:
  - name: unscored_chapters
    description: ICD-10-CM chapters, by first letter, whose codes are never scored.
    data_tests:
      - is_key: {arguments: {columns: [first_letter]}}

  - name: note_sections
    description: >
      The allow-list: one row per section of a note, with its exposure. `admission` is served in both
      evidence views, `hindsight` only in the full view, `blocked` never.
    data_tests:
      - is_key: {arguments: {columns: [note_type, section]}}
    columns:
      - name: exposure
        data_tests:
          - accepted_values: {arguments: {values: [admission, hindsight, blocked]}}

  - name: section_headers
    description: >
      What a header means. `headers` is a list separated by `|`, in lower case without punctuation.
      Forms with words replaced by `___` are derived. A header holding the word diagnosis is blocked
      whatever this table says.
    columns:
      - name: role
        description: >
          `section` starts its section. `ambiguous` does so only where the note has no clearer
          header. `later` makes the rest of a section hindsight. `subheader` and `prose` change
          nothing. `foreign` is treated as unknown even if it names a disease or a test.
        data_tests:
          - accepted_values:
              arguments: {values: [section, ambiguous, later, subheader, prose, foreign]}
      - name: matching
        description: >
          `exact`: the header is one of these. `contains`: it holds one of these as whole words.
          `with_discharge`: it holds one of these and the word discharge. `words`: it is made of
          these words alone.
        data_tests:
          - accepted_values: {arguments: {values: [exact, contains, with_discharge, words]}}
      - name: section
        data_tests:
          - relationships: {arguments: {to: "ref('note_sections')", field: section}}

  - name: title_filler_words
    description: Words of ICD-10-CM titles that name no disease. The residual detector skips them.
    data_tests:
      - is_key: {arguments: {columns: [word]}}

  - name: clinical_names
    description: >
      What clinicians call each diagnosis, model-labelled. The terminology reads it for masking and
      scoring.
    data_tests:
      - is_key: {arguments: {columns: [icd_code]}}

  - name: target_overrides
    description: >
      Codes that a work-up takes for acute (to be found) or chronic (given), whatever AHRQ's
      indicator and their titles say. The longest prefix decides. Model-labelled.
    config: &only_for_the_workup
      enabled: "{{ (env_var('GREENWHITE_TASK', 'replay') == 'workup') | as_bool }}"
    data_tests:
      - is_key: {arguments: {columns: [icd_prefix]}}

  - name: history_codes
    description: Codes of unscored chapters that a work-up lists among the earlier diagnoses.
    config: *only_for_the_workup
    data_tests:
      - is_key: {arguments: {columns: [icd_prefix]}}

  - name: triage_shorthand
    description: >
      Words that are masked in a work-up's complaint, in any case, if a target has one of these
      prefixes. Both columns are lists separated by `|`. Model-labelled.
    config: *only_for_the_workup
    data_tests:
      - is_key: {arguments: {columns: [shorthand]}}

  - name: result_cues
    description: >
      Where the ED's results begin, and a work-up's present illness ends. `cues` is a list separated
      by `|`. Punctuation, line breaks and `___` may stand between a cue's words.
    config: *only_for_the_workup
    columns:
      - name: role
        description: >
          `anywhere` always cuts. `opening` cuts at the start of a sentence, unless an
          `earlier_visit` cue follows it. `heading` cuts at the start of a line, before a colon.
        data_tests:
          - accepted_values: {arguments: {values: [anywhere, opening, heading, earlier_visit]}}

  - name: lab_wordings
    description: >
      Which laboratory rows hold a result, model-labelled. A pattern is a regular expression, matched
      in any letter case.
    columns:
      - name: meaning
        description: >
          `no_test`: an item with this in its name is dropped. `no_result`: a result in words is
          dropped if its first sentence has this. `standard_result`: a first sentence that is wholly
          this is served without masking. `result_within`: the first group is the result, wherever it
          stands, and is served without masking.
        data_tests:
          - accepted_values:
              arguments: {values: [no_test, no_result, standard_result, result_within]}
