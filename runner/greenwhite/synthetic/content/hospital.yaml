rates:
  patient_never_admitted: 0.05
  otherwise_healthy: 0.05
  patient_without_omr: 0.12
  death_after_discharge: 0.08
  short_stay_is_observation: 0.6
  # MIMIC-IV lacks a note for 23% of admissions. Here a size in admissions is also one in notes.
  admission_without_note: 0.015
  note_without_admission: 0.005
  admission_without_diagnoses: 0.003
  mixed_versions: 0.005
  repeated_code: 0.004
  procedure_outside_stay: 0.015
  ed_culture_unlinked: 0.75
  ward_culture_unlinked: 0.04
  culture_without_time: 0.06
  culture_comment_blanked: 0.09
  ed_report_unlinked: 0.7
  ed_labs_unlinked: 0.8
  lab_without_storetime: 0.02
  labs_before_visit: 0.4
  ed_visit_unrecorded: 0.1
  earlier_ed_visit: 0.08
  triage_without_vitals: 0.08
  rhythm_charted: 0.15
  drug_in_two_classes: 0.15
  addendum: 0.012
  second_exam_name: 0.15
  findings_with_impression: 0.04
  other_hospital_layout: 0.03
  header_word_blanked: 0.02
  header_wrapped: 0.015
  text_on_header_line: 0.03
  service_blanked: 0.04
  age_not_blanked: 0.08
  code_in_heading: 0.02
  diagnoses_listed_with_codes: 0.05

# Values and their weights. An empty value is a NULL, or a measurement that was not taken.
vocabulary:
  anchor_year_group: {2008 - 2010: 33, 2011 - 2013: 24, 2014 - 2016: 23, 2017 - 2019: 20}
  language: {ENGLISH: 90, "?": 10}
  marital_status: {MARRIED: 42, SINGLE: 36, WIDOWED: 11, DIVORCED: 8, "": 3}
  race:
    WHITE: 64
    BLACK/AFRICAN AMERICAN: 14
    OTHER: 4
    UNKNOWN: 3
    HISPANIC/LATINO - PUERTO RICAN: 3
    HISPANIC OR LATINO: 2
    WHITE - OTHER EUROPEAN: 2
    ASIAN: 2
    ASIAN - CHINESE: 2
    BLACK/CAPE VERDEAN: 2
    PORTUGUESE: 1
    UNABLE TO OBTAIN: 1
  insurance: {Other: 78, Medicaid: 15, Medicare: 7}
  admission_type_emergency: {EW EMER.: 68, OBSERVATION ADMIT: 20, URGENT: 12}
  admission_type_observation: {EU OBSERVATION: 85, DIRECT OBSERVATION: 15}
  admission_type_elective: {SURGICAL SAME DAY ADMISSION: 70, ELECTIVE: 30}
  admission_location: {EMERGENCY ROOM: 85, WALK-IN/SELF REFERRAL: 6, PHYSICIAN REFERRAL: 6, CLINIC REFERRAL: 3}
  admission_location_elective: {PHYSICIAN REFERRAL: 1}
  arrival_transport: {AMBULANCE: 55, WALK IN: 40, UNKNOWN: 5}
  discharge_location: {HOME: 78, HOME HEALTH CARE: 22}
  discharge_location_frail: {HOME: 20, HOME HEALTH CARE: 35, SKILLED NURSING FACILITY: 35, REHAB: 8, CHRONIC/LONG TERM ACUTE CARE: 2}
  omr_blood_pressure:
    Blood Pressure: 880
    Blood Pressure Sitting: 4
    Blood Pressure Lying: 4
    Blood Pressure Standing: 2
    Blood Pressure Standing (1 min): 3
    Blood Pressure Standing (3 mins): 2
    "": 105
  omr_weight: {Weight (Lbs): 920, Weight: 3, "": 77}
  omr_bmi: {BMI (kg/m2): 760, BMI: 3, "": 237}
  omr_height: {Height (Inches): 370, Height: 3, "": 627}
  omr_egfr: {eGFR: 3, "": 997}

# How the note words a discharge_location.
dispositions:
  HOME: Home
  HOME HEALTH CARE: Home With Service
  HOSPICE: Home With Service
  SKILLED NURSING FACILITY: Extended Care
  REHAB: Extended Care
  CHRONIC/LONG TERM ACUTE CARE: Extended Care
  PSYCH FACILITY: Extended Care
  ACUTE HOSPITAL: Extended Care

observation_billing: {G0378: 70, "99219": 22, "99218": 5, "99220": 3}
