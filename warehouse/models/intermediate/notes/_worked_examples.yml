# The sectioner's steps in order, each with a worked example. To run them on a built warehouse:
#   dbt test --select "intermediate.notes,test_type:unit"
# A row gives only the columns that bear on its example; the rest are null.

version: 2

# What the rows below share. In `<<: [*a, *b]` a row takes the values of both, and `a` wins.
anchors:
  # A header alone on its line, after a blank line: "Family History:"
  - &alone
    note_type: discharge
    note_number: 1
    header: ""
    word_count: 2
    starts_line: true
    starts_paragraph: true
    has_text_on_line: false
    is_punctuated: true
    is_capitalised: true
    is_title_case: true
    is_upper_case: false
    is_list_item: false
    is_decorated: false
    is_whole_header: true
    labels_a_value: false
    follows_header: false
    follows_open_sentence: false
    has_clearer_header: false
  # A header in the middle of a paragraph, with its text beside it: "Fundi: normal"
  - &inline {<<: *alone, starts_paragraph: false, has_text_on_line: true, word_count: 1}

  - &admission {role: section, exposure: admission}
  - &hindsight {role: section, exposure: hindsight}
  - &blocked {role: section, exposure: blocked}
  - &history {<<: [*alone, *admission], header_key: hpi, section: history_of_present_illness}
  - &exam {<<: [*alone, *admission], header_key: physical exam, section: physical_exam}
  - &results {<<: [*alone, *hindsight], header_key: pertinent results, section: pertinent_results}
  - &course {<<: [*alone, *hindsight], header_key: hospital course, section: hospital_course}
  - &diagnosis {<<: [*alone, *blocked], header_key: discharge diagnosis, section: diagnosis}
  - &masked {header_key: _, role: masked, section: diagnosis, exposure: blocked}
  - &maybe_exam {role: ambiguous, section: physical_exam, exposure: admission}
  - &maybe_results {role: ambiguous, section: pertinent_results, exposure: hindsight}
  - &maybe_assessment {role: ambiguous, section: assessment, exposure: blocked}
  - &maybe_drugs {role: ambiguous, section: medications_on_admission, exposure: admission}
  - &maybe_condition {role: ambiguous, section: discharge_condition, exposure: blocked}

  - &nothing_demoted {input: ref('int_section_headers'), rows: []}
  - &headers_usually_alone
    input: ref('int_note_styles')
    rows:
      - note_number: 1
        usually_title_case: true
        usually_upper_case: false
        usually_inline: false
        final_course: 9
  - &sections
    input: ref('note_sections')
    format: csv
    rows: |
      note_type,section,exposure,served_as
      discharge,administrative,blocked,
      discharge,history_of_present_illness,admission,history_of_present_illness
      discharge,medications_on_admission,admission,medications_on_admission
      discharge,physical_exam,admission,physical_exam
      discharge,hospital_course,hindsight,hospital_course
      discharge,discharge_medications,blocked,
      discharge,diagnosis,blocked,

unit_tests:
  # 1. Spell out the seed's headers.
  - name: a_section_header_is_also_known_with_its_words_masked
    model: int_header_rules
    given:
      - input: ref('section_headers')
        format: csv
        rows: |
          role,matching,headers
          section,exact,Meds on Admission
          ambiguous,exact,cc|brief history
    expect:
      # "_ on _" and "_ _ _" are left out: they could be anything.
      rows:
        - {header: meds on admission}
        - {header: _ on admission}
        - {header: meds _ admission}
        - {header: meds on _}
        - {header: _ _ admission}
        - {header: meds _ _}
        - {header: cc}
        - {header: brief history}

  # 2. Find whatever could be a header.
  - name: a_header_may_stand_alone_or_inside_a_line_but_a_time_is_none
    model: int_header_candidates
    overrides:
      macros: {known_header_phrases: hpi}
    given:
      - {input: ref('int_header_rules'), rows: []}
      - input: ref('int_notes')
        rows:
          - note_number: 1
            text: |
              HPI:
              Woke at 10:30 in pain. Dx: gout.

              Factor VIII: 40%
    expect:
      rows:
        - {header: "", piece_start: 1, starts_line: true, labels_a_value: false}
        - {header: "HPI:", piece_start: 1, starts_line: true, labels_a_value: false}
        - {header: ". Dx:", piece_start: 27, starts_line: false, labels_a_value: false}
        - {header: "Factor VIII:", piece_start: 40, starts_line: true, labels_a_value: true}

  # 3. Reduce each spelling to a key and a shape.
  - name: a_key_drops_case_decoration_and_misspellings_of_discharge
    model: int_header_shapes
    given:
      - input: ref('int_header_candidates')
        rows:
          - {header: "** ___ of Present Illness (2):"}
          - {header: "DISHCARGE MEDICATION(S)"}
          - {header: "# Chest pain:"}
    expect:
      format: csv
      rows: |
        header_key,is_punctuated,is_upper_case,is_title_case,is_decorated,is_list_item
        _ of present illness,true,false,true,true,false
        discharge medication,false,true,true,false,false
        chest pain,true,false,false,false,true

  # 4. Look each key up.
  - name: a_key_keeps_its_best_kind_of_match_and_any_diagnosis_is_blocked
    model: int_header_meanings
    given:
      - *sections
      - input: ref('int_header_rules')
        format: csv
        rows: |
          note_type,header,matching,role,section
          discharge,physical exam,exact,section,physical_exam
          discharge,exam,contains,subheader,
          discharge,_ medications,exact,section,medications_on_admission
          discharge,_ medications,exact,section,discharge_medications
          discharge,left,words,subheader,
          discharge,knee,words,subheader,
      - input: ref('int_header_shapes')
        format: csv
        rows: |
          note_type,header_key,word_count
          discharge,physical exam _,3
          discharge,_ medications,2
          discharge,final daignosis,2
          discharge,_,1
          discharge,left knee,2
          discharge,left message,2
    expect:
      format: csv
      rows: |
        header_key,role,section,exposure
        physical exam _,section,physical_exam,admission
        _ medications,section,medications_on_admission,admission
        _ medications,section,discharge_medications,blocked
        final daignosis,section,diagnosis,blocked
        _,masked,diagnosis,blocked
        left knee,subheader,,
        left message,unknown,,

  # 5. Keep the candidates that look like headers, with one meaning each.
  - name: masked_medications_are_the_admission_list_only_above_the_discharge_list
    model: int_note_headers
    given:
      - input: ref('int_header_candidates')
        format: csv
        rows: |
          note_type,note_number,candidate,header,starts_paragraph
          discharge,1,1,___ Medications:,true
          discharge,1,2,Discharge Medications:,true
          discharge,2,1,PE,false
          discharge,2,2,___ Medications:,true
      - input: ref('int_header_shapes')
        format: csv
        rows: |
          note_type,header,header_key,is_punctuated,is_list_item
          discharge,___ Medications:,_ medications,true,false
          discharge,Discharge Medications:,discharge medications,true,false
          discharge,PE,pe,false,false
      - input: ref('int_header_meanings')
        format: csv
        rows: |
          note_type,header_key,role,section,exposure,meaning_count
          discharge,_ medications,section,medications_on_admission,admission,2
          discharge,_ medications,section,discharge_medications,blocked,2
          discharge,discharge medications,section,discharge_medications,blocked,1
          discharge,pe,ambiguous,physical_exam,admission,1
    expect:
      # "PE" without a colon, in the middle of a paragraph, is no header.
      format: csv
      rows: |
        note_number,header,section
        1,___ Medications:,medications_on_admission
        1,Discharge Medications:,discharge_medications
        2,___ Medications:,discharge_medications

  - name: a_header_that_is_both_prose_and_a_subheader_is_prose
    model: int_note_headers
    given:
      - input: ref('int_header_candidates')
        rows: [{note_type: discharge, note_number: 1, candidate: 1, header: "CXR showed:"}]
      - input: ref('int_header_shapes')
        rows:
          - {note_type: discharge, header: "CXR showed:", header_key: cxr showed, is_punctuated: true}
      - input: ref('int_header_meanings')
        rows:
          - {note_type: discharge, header_key: cxr showed, role: subheader, meaning_count: 2}
          - {note_type: discharge, header_key: cxr showed, role: prose, meaning_count: 2}
    expect:
      rows: [{role: prose}]

  # 6. Learn how each note lays out its sections.
  - name: a_note_is_laid_out_like_its_history
    model: int_note_styles
    given:
      - input: ref('int_note_headers')
        rows:
          - {<<: *exam, candidate: 1}
          - {<<: *history, candidate: 2, is_upper_case: true, has_text_on_line: true}
          - {<<: *course, candidate: 3}
    expect:
      rows: [{usually_upper_case: true, usually_inline: true, final_course: 3}]

  # 7. Demote the headers that only quote a section's name.
  - name: below_the_course_only_a_header_laid_out_like_the_course_starts_a_section
    model: int_section_headers
    given:
      - input: ref('int_note_headers')
        rows:
          - {<<: *course, candidate: 1}
          - {<<: *history, candidate: 2, has_text_on_line: true}
          - {<<: *history, candidate: 3}
          - {<<: *diagnosis, candidate: 4}
          - {<<: [*alone, *admission], candidate: 5, section: past_medical_history}
    expect:
      rows:
        - {candidate: 1, role: section}
        - {candidate: 2, role: demoted}
        - {candidate: 3, role: section}
        - {candidate: 5, role: demoted}  # it heads the secondary diagnoses

  # 8. Judge what each header does where it stands.
  - name: a_short_name_opens_its_section_below_the_history_but_not_in_the_course
    model: int_header_effects
    given:
      - *nothing_demoted
      - *headers_usually_alone
      - input: ref('int_note_headers')
        rows:
          - {<<: *history, candidate: 1}
          - {<<: [*alone, *maybe_drugs], candidate: 2, header_key: current meds}
          - {<<: [*alone, *maybe_exam], candidate: 3, header_key: on exam}
          - {<<: *course, candidate: 9}
          - {<<: [*alone, *maybe_exam], candidate: 10, header_key: on exam}
          - {<<: [*alone, *maybe_drugs], candidate: 11, header_key: current meds}
    expect:
      format: csv
      rows: |
        candidate,header_key,effect
        1,hpi,opens
        2,current meds,opens
        3,on exam,opens
        9,hospital course,opens
        10,on exam,
        11,current meds,closes

  - name: results_and_later_findings_turn_an_exam_into_hindsight
    model: int_header_effects
    given:
      - *nothing_demoted
      - *headers_usually_alone
      - input: ref('int_note_headers')
        rows:
          - {<<: *exam, candidate: 1}
          - {<<: *inline, candidate: 2, header_key: fundi, role: unknown}
          - {<<: *inline, candidate: 3, header_key: pod, role: later}
          - {<<: [*alone, *maybe_exam], candidate: 4, header_key: on admission}
          - {<<: [*inline, *maybe_exam], candidate: 5, header_key: vitals}
          - {<<: [*inline, *maybe_results], candidate: 6, header_key: imaging}
          - {<<: *alone, candidate: 7, header_key: second exam, role: unknown}
    expect:
      format: csv
      rows: |
        candidate,header_key,effect
        1,physical exam,opens
        2,fundi,
        3,pod,hindsight
        4,on admission,opens
        5,vitals,
        6,imaging,hindsight
        7,second exam,hindsight

  - name: an_unknown_header_withholds_unless_it_labels_a_value_or_a_problem
    model: int_header_effects
    given:
      - *nothing_demoted
      - *headers_usually_alone
      - input: ref('int_note_headers')
        rows:
          - {<<: *history, candidate: 1}
          - {<<: *alone, candidate: 2, header_key: tumor board, role: unknown}
          - {<<: *inline, candidate: 3, header_key: tumor board, role: unknown, word_count: 2}
          - {<<: *alone, candidate: 4, header_key: factor viii, role: unknown, labels_a_value: true}
          - {<<: *course, candidate: 9}
          - {<<: *alone, candidate: 10, header: "Gout:", header_key: gout, role: unknown}
    expect:
      format: csv
      rows: |
        candidate,header_key,effect
        1,hpi,opens
        2,tumor board,closes
        3,tumor board,pauses
        4,factor viii,
        9,hospital course,opens
        10,gout,

  - name: a_masked_header_opens_the_diagnosis_unless_it_is_a_date
    model: int_header_effects
    given:
      - *nothing_demoted
      - *headers_usually_alone
      - input: ref('int_note_headers')
        rows:
          - {<<: *history, candidate: 1}
          - {<<: [*inline, *masked], candidate: 2}  # "___: fever began"
          - {<<: [*inline, *masked], candidate: 3}  # "___: saw her doctor"
          - {<<: *results, candidate: 4}
          - {<<: [*inline, *masked], candidate: 5}  # one date alone might be a header
          - {<<: [*alone, *masked], candidate: 6}
    expect:
      format: csv
      rows: |
        candidate,header_key,effect
        1,hpi,opens
        2,_,
        3,_,
        4,pertinent results,opens
        5,_,pauses
        6,_,opens

  - name: a_verdict_is_withheld_unless_it_ends_a_pasted_report
    model: int_header_effects
    given:
      - *nothing_demoted
      - *headers_usually_alone
      - input: ref('int_note_headers')
        rows:
          - {<<: *results, candidate: 1}
          - {<<: [*inline, *maybe_assessment], candidate: 2, header_key: impression}
          - {<<: *diagnosis, candidate: 3, header_key: pathologic diagnosis}
          - {<<: *course, candidate: 9}
          - {<<: [*alone, *maybe_assessment], candidate: 10, header_key: impression}
          - {<<: [*inline, *maybe_condition], candidate: 11, header_key: condition}
    expect:
      format: csv
      rows: |
        candidate,header_key,effect
        1,pertinent results,opens
        2,impression,
        3,pathologic diagnosis,pauses
        9,hospital course,opens
        10,impression,closes
        11,condition,opens

  # 9. Keep the headers at which something changes.
  - name: a_known_subheader_ends_a_pause_unless_the_section_was_closed
    model: int_note_boundaries
    overrides: {macros: {has_own_cases: false}}
    given:
      - input: ref('int_header_effects')
        format: csv
        rows: |
          note_number,candidate,header_key,effect,section,exposure,is_known_subheader
          1,1,physical exam,opens,physical_exam,admission,false
          1,2,tumor board,pauses,,,false
          1,3,lungs,,,,true
          1,4,oncology summary,closes,,,false
          1,5,tumor board,pauses,,,false
          1,6,abdomen,,,,true
    expect:
      format: csv
      rows: |
        header_key,effect,section
        physical exam,opens,physical_exam
        tumor board,closes,
        lungs,opens,physical_exam
        oncology summary,closes,

  # 10. Cut the note into parts, each with an exposure.
  - name: an_exam_below_the_course_is_hindsight_unless_headed_as_the_admission_exam
    model: int_note_parts
    overrides: {macros: {has_own_cases: false}}
    given:
      - *sections
      - input: ref('int_notes')
        rows: [{note_type: discharge, note_number: 1}]
      - input: ref('int_note_boundaries')
        format: csv
        rows: |
          note_number,candidate,header_key,role,effect,section,exposure
          1,2,hpi,section,opens,history_of_present_illness,admission
          1,3,oncology summary,foreign,closes,,
          1,4,hospital course,section,opens,hospital_course,hindsight
          1,5,physical exam,section,opens,physical_exam,admission
          1,6,admission exam,section,opens,physical_exam,admission
          1,7,discharge diagnosis,section,opens,diagnosis,blocked
    expect:
      format: csv
      rows: |
        part,section,exposure
        1,administrative,blocked
        2,history_of_present_illness,admission
        3,unrecognised,blocked
        4,hospital_course,hindsight
        5,physical_exam,hindsight
        6,physical_exam,admission
        7,diagnosis,blocked

  # 11. Take the text of the parts that may be served.
  - name: blocked_and_blank_parts_go_and_an_exam_splits_where_it_speaks_of_discharge
    model: int_note_sections
    overrides: {macros: {is_workup: false, has_own_cases: false}}
    given:
      - input: ref('int_notes')
        rows:
          - note_number: 1
            text: |
              Social History: ___
              Physical Exam: Limping. On discharge she walks.
              Diagnosis: Gout
      - input: ref('int_note_parts')
        format: csv
        rows: |
          note_number,part,served_as,exposure,keeps_header,body_start,part_end
          1,2,social_history,admission,false,16,21
          1,3,physical_exam,admission,false,35,69
          1,4,,blocked,false,79,85
    expect:
      format: csv
      rows: |
        section,exposure,text
        physical_exam,admission,Limping.
        physical_exam,hindsight,On discharge she walks.
