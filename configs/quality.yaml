# Statistical checks on a built warehouse, run by Great Expectations. A miss is a warning, or an
# error under `greenwhite build --strict`. Columns are those of audit.audit_case_quality.
#
# Each check bounds either the column's `mean` or its `values`, of which a share `mostly` must
# comply. Bounds are wide on purpose: they catch a broken input, not an unusual cohort.
# A check skips the cases that it does not apply to, such as a work-up without a note.
# Set a check to null to drop it.
checks:
  notes_are_sectioned:
    column: sections
    of: values
    min: 3
    mostly: 0.9
  headers_are_recognised:
    column: share_unrecognised
    of: mean
    max: 0.1
  something_is_masked:
    column: share_masked
    of: mean
    min: 0.002
  evidence_survives_masking:
    column: share_masked
    of: values
    max: 0.3
    mostly: 0.95
  patients_are_adults:
    column: age
    of: values
    min: 18
    max: 110
    mostly: 0.99
  principal_is_seldom_recognisable:
    column: principal_recognisable
    of: mean
    max: 0.4
  radiology_rate: {column: has_radiology, of: mean, min: 0.2}
  microbiology_rate: {column: has_microbiology, of: mean, min: 0.2}
  procedure_rate: {column: has_procedures, of: mean, min: 0.2}
  omr_rate: {column: has_omr, of: mean, min: 0.2}
  lab_rate: {column: has_labs, of: mean, min: 0.5}
