# What reads the warehouse.
version: 2

exposures:
  - name: runner
    type: application
    description: "`greenwhite run` and `export` turn these views into episodes."
    owner: &owner {name: greenwhite}
    depends_on: &episodes
      - ref('cases')
      - ref('episode_case')
      - ref('episode_profile')
      - ref('episode_sections')
      - ref('episode_radiology')
      - ref('episode_microbiology')
      - ref('episode_measurements')
      - ref('episode_procedures')
  - name: viewer
    type: application
    description: The viewer lists the cases, and lets a person play one.
    owner: *owner
    depends_on: *episodes
  - name: reports
    type: analysis
    description: The schema, cohort, leakage and data quality reports that a build writes.
    owner: *owner
    depends_on:
      - ref('cases')
      - ref('labels')
      - ref('chart_microbiology')
      - ref('chart_radiology_reports')
      - ref('audit_case_quality')
      - ref('audit_cohort_funnel')
      - ref('audit_leakage')
      - ref('audit_set_aside')
      - ref('audit_source_tables')
      - ref('audit_time_cuts')
      - ref('audit_unrecognised_headers')
