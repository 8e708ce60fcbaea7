# What White may see. The masker, the gates and the audit all work from these declarations.
#
# Every column that is not a number, a date, a time or a boolean counts as served text: it is masked,
# and then searched for the admission's diagnoses. A row is in the admission view if its `exposure`
# or `evidence_view` is 'admission', or if the mart has neither column.
#
# meta:
#   tool            The tool that serves the text, as the audit names it.
#   time            SQL for when a row was collected. A mart without dates says why in `untimed`.
#   known           SQL for when its result was known, if that is later.
#   admission_view  What that view may hold: first_day (the default), before_arrival,
#                   before_admission (earlier days) or never.
#   never_masked    Text columns that are neither masked nor searched, such as ids.
#   same_for_everybody  Names from a fixed list, such as those of tests. A work-up treats them as
#                   never_masked, since a gap in one would be the answer.
#   audited_as      The audit's name for a column, if not its own.
#   read_together   Search an admission's rows as one text of this name, in entry_number order.
#   note_type       The rows are parts of these notes, and are checked for blocked text too.
version: 2

models:
  - name: chart_profiles
    description: One row per case; the first observation.
    config:
      meta:
        untimed: Recorded on arrival.
        never_masked: [gender, race, admission_type, admission_location]
    data_tests:
      - is_key: {arguments: {columns: [hadm_id]}}
    columns:
      - &hadm_id {name: hadm_id, data_type: bigint, description: The admission.}
      - {name: subject_id, data_type: bigint, description: The patient. Not shown to White.}
      - {name: age, data_type: bigint, description: Years at admission. MIMIC stores an anchor age over 89 as 91.}
      - {name: gender, data_type: varchar, description: As recorded.}
      - {name: race, data_type: varchar, description: As recorded.}
      - {name: admission_type, data_type: varchar, description: As recorded.}
      - {name: admission_location, data_type: varchar, description: Where the patient came from.}

  - name: chart_note_sections
    description: One row per served part of a discharge summary. A section can have several parts.
    config:
      meta:
        tool: read_note_section
        note_type: discharge
        untimed: A summary is written at discharge, and its sections' exposures stand in for a time.
        never_masked: [note_id, section]
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, part]}}
    columns:
      - *hadm_id
      - &note_id {name: note_id, data_type: varchar, description: The source note.}
      - &part {name: part, data_type: integer, description: Order within the note.}
      - &section {name: section, data_type: varchar, description: A served section of the note_sections seed.}
      - &exposure
        name: exposure
        data_type: varchar
        description: "`admission` if it could be known on the first day, else `hindsight`."
      - &text {name: text, data_type: varchar, description: Masked text.}

  - name: chart_radiology_reports
    description: One row per radiology report or addendum.
    config:
      meta:
        tool: get_radiology
        time: charttime
        known: resulted_by
        same_for_everybody: [exam_name]
        never_masked: [note_id, linked_by]
    data_tests:
      - is_key: {arguments: {columns: [note_id]}}
    columns:
      - *hadm_id
      - *note_id
      - &charttime {name: charttime, data_type: timestamp, description: When it was taken.}
      - &resulted_by {name: resulted_by, data_type: timestamp, description: When its result was stored.}
      - &linked_by
        name: linked_by
        data_type: varchar
        description: "`hadm_id`, or `patient_and_time` where the source row has no hadm_id."
      - *exposure
      - {name: exam_name, data_type: varchar, description: "From radiology_detail, masked."}

  - name: chart_radiology_sections
    description: One row per served part of a radiology report.
    config:
      meta:
        tool: get_radiology
        note_type: radiology
        untimed: A part is served only with its row of chart_radiology_reports.
        never_masked: [note_id, section]
    data_tests:
      - is_key: {arguments: {columns: [note_id, part]}}
    columns: [*hadm_id, *note_id, *part, *section, *text, *exposure]

  - name: chart_microbiology
    description: One row per specimen, test, organism and antibiotic.
    config:
      meta:
        tool: get_microbiology
        time: coalesce(charttime, chartdate)
        known: resulted_by
        same_for_everybody: [spec_type_desc, test_name]
        # What grew is the evidence, even where it is a label's name.
        never_masked: [linked_by, org_name, ab_name, dilution_text, interpretation]
        audited_as: {spec_type_desc: specimen, test_name: test}
    data_tests:
      - is_filled: {arguments: {columns: [hadm_id, micro_specimen_id, exposure]}}
    columns:
      - *hadm_id
      - {name: micro_specimen_id, data_type: bigint, description: The specimen.}
      - &chartdate {name: chartdate, data_type: date, description: The day it was taken or done.}
      - *charttime
      - *resulted_by
      - *linked_by
      - *exposure
      - {name: test_seq, data_type: bigint, description: Order of the test within its specimen.}
      - {name: isolate_num, data_type: bigint, description: Order of the organism within its test.}
      - {name: org_name, data_type: varchar, description: What grew. Never masked.}
      - {name: ab_name, data_type: varchar, description: The antibiotic tested.}
      - {name: dilution_text, data_type: varchar, description: Its inhibitory concentration.}
      - {name: interpretation, data_type: varchar, description: "S, I, R or P: sensitive, intermediate, resistant, pending."}
      - {name: spec_type_desc, data_type: varchar, description: "The kind of specimen, masked."}
      - {name: test_name, data_type: varchar, description: "The test, masked."}
      - {name: comments, data_type: varchar, description: "The result in words, masked."}

  - name: chart_procedures
    description: One row per procedure. Its code is left out, since it would undo a mask in the title.
    config:
      meta:
        tool: get_procedures
        time: chartdate
        admission_view: never
        never_masked: [code_system]
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, entry_number]}}
    columns:
      - *hadm_id
      - &entry_number {name: entry_number, data_type: bigint, description: Order of serving.}
      - *chartdate
      - {name: code_system, data_type: varchar, description: "ICD-10-PCS, ICD-9-CM or HCPCS."}
      - *exposure
      - {name: title, data_type: varchar, description: "The procedure in words, masked."}

  - name: chart_measurements
    description: One row per evidence view and OMR measurement.
    config:
      meta:
        tool: get_omr
        time: chartdate
        admission_view: before_admission
        read_together: measurement
        same_for_everybody: [result_name]
    data_tests:
      - is_key: {arguments: {columns: [hadm_id, evidence_view, entry_number]}}
    columns:
      - *hadm_id
      - {name: evidence_view, data_type: varchar, description: "`full` or `admission`."}
      - *entry_number
      - *chartdate
      - {name: days_from_admission, data_type: bigint, description: Negative before admission.}
      - {name: measurements_on_record, data_type: bigint, description: How many the view could have drawn on.}
      - {name: result_name, data_type: varchar, description: What was measured.}
      - {name: result_value, data_type: varchar, description: "Its value, as text."}
