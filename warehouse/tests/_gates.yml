version: 2

data_tests:
  - name: no_label_code_is_served
    description: A chart holds one of its admission's ICD codes.
  - name: no_label_title_is_served
    description: A chart holds the title of one of its admission's diagnoses.
  - name: no_blocked_text_is_served
    description: A chart holds text from a blocked section.
  - name: no_outcome_column_is_served
    description: >-
      A chart mart has an outcome column or one that its YAML does not describe, or the episode
      schema holds a view that the project does not make.
  - name: nothing_after_discharge_is_served
    description: A chart holds evidence collected after discharge, or after a death that followed it.
  - name: no_hindsight_in_admission_view
    description: The admission view holds something that could not be known on the first day.
  - name: few_admissions_are_set_aside
    description: >-
      More admissions would fail a text gate than may be set aside (max_set_aside in
      configs/paths.yaml), so masking or sectioning may be broken.
  - name: nothing_is_set_aside
    description: Warns of the admissions in audit.audit_set_aside.
  - name: nothing_after_the_cutoff_is_served
    description: A work-up's chart holds something that was not known at its cut-off.
  - name: no_ed_outcome_is_read
    description: A work-up stages the ED's diagnoses, a disposition or the treatment given.
