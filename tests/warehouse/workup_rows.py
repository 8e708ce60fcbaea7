"""The patients of the shared work-up build. To test something more, add rows here."""

from tiny_mimic import TinyMimic

CUTOFF_HOURS = 12
TRIAGED = "2150-03-01 05:00:00"  # an hour before the hospital's own record of arrival
CUTOFF = "2150-03-02 00:00:00"
TOO_LATE = "2150-03-02 00:01:00"

EMBOLUS, HEART, NOTE_ONLY, NO_STORY, SYMPTOM_FIRST, CANCER = range(1, 7)
FIRST_COMPLAINT, FIRST_STORY = 100, 200

NOTE = """\
Chief Complaint:
PE

Major Surgical or Invasive Procedure:
Thrombolysis

History of Present Illness:
She has hypertension and a cough, and was sent in with a pulmonary
embolism, AKI and cardiogenic shock. In the ED, initial
vitals were 99.1 120 88/50.

HPI: Heparin was begun.

Past Medical History:
HTN, hypothyroidism

Physical Exam:
Tachycardic. On discharge she was walking.

Pertinent Results:
Troponin 0.4

Brief Hospital Course:
She improved.
"""

# The principal diagnosis, what triage wrote, and what is served.
COMPLAINTS = [
    ("E1010", "DKA", "___"),
    ("I609", "Headache, SAH, Transfer", "Headache, ___, Transfer"),
    ("S065X0A", "s/p Fall, ICH", "s/p Fall, ___"),
    ("I619", "HEAD BLEED", "___"),
    ("I639", "Transfer, CVA", "Transfer, ___"),
    ("I82412", "L Leg DVT", "L ___"),
    ("S22059A", "T-SPINE FX", "T-___"),
    ("K264", "Weakness, GI bleed", "Weakness, ___"),
    ("K3580", "Transfer, PE, N/V", "Transfer, PE, N/V"),
]

STORY = "She has had two days of pain in\nthe belly."
# What follows STORY in a present illness, and how much of that is served.
SEQUELS = [
    (" In the ___ ED she got fluids.", ""),
    (" in the ed, T 101.", ""),
    ("\n\nED course: morphine.", ""),
    (" Her labs were\nnotable for WBC 15.", ""),
    (" VS on arrival: 99.1 88.", ""),
    (" CT A/P showed a thick wall.", ""),
    ("\n- EKG: sinus", ""),
    (" On arrival to the floor she slept.", ""),
    (
        " She vomited twice and drove to the ED, where vitals were 99.1 88.",
        " She vomited twice and drove to the ED",
    ),
    (" She was seen\nin the ED last week.", " She was seen\nin the ED last week."),
    (
        " In the ED last week she was told to rest. In the ED, T 101.",
        " In the ED last week she was told to rest.",
    ),
]


def triage(mimic, hadm_id, complaint, **vitals):
    """The ED stay's id is the hadm_id."""
    mimic.add("edstays", hadm_id, stay_id=hadm_id, intime=TRIAGED)
    mimic.add("triage", hadm_id, stay_id=hadm_id, chiefcomplaint=complaint, **vitals)


def other_stay(mimic, subject_id, hadm_id, start, end, codes, titles=None):
    mimic.admit(hadm_id, None, codes, titles, edregtime=None, admittime=start, dischtime=end)
    mimic.tables["patients"].pop()
    for row in (mimic.tables["admissions"][-1], *mimic.tables["diagnoses_icd"][-len(codes) :]):
        row["subject_id"] = subject_id


def invented_workups():
    mimic = TinyMimic()
    _add_embolus(mimic)
    _add_labs(mimic)
    _add_ed_findings(mimic)
    mimic.admit(HEART, None, ["I110", "I5022", "E039", "I214", "G893", "J441"])
    triage(mimic, HEART, "Dyspnea")
    mimic.admit(NOTE_ONLY, "Chief Complaint:\nChest pain,\nPE\n\nHPI: Unwell.", ["I2699"])
    mimic.admit(NO_STORY, None)
    mimic.add("edstays", NO_STORY, stay_id=NO_STORY, intime=TRIAGED)
    mimic.admit(SYMPTOM_FIRST, "HPI: Fainted.", ["R55", "I10"])
    history = "HPI: Personal history of malignant neoplasm of breast. Do not resuscitate."
    mimic.admit(CANCER, history, ["C50911", "Z853", "Z66"])
    for hadm_id, (code, complaint, _) in enumerate(COMPLAINTS, FIRST_COMPLAINT):
        mimic.admit(hadm_id, None, [code])
        triage(mimic, hadm_id, complaint)
    for hadm_id, (sequel, _) in enumerate(SEQUELS, FIRST_STORY):
        mimic.admit(hadm_id, f"History of Present Illness:\n{STORY}{sequel}\n")
    return mimic


def _add_embolus(mimic):
    mimic.admit(EMBOLUS, NOTE, ["I2699", "N179", "I10", "E039", "R570", "R059", "B9562"])
    triage(mimic, EMBOLUS, "Transfer, PE", heartrate=120)

    report = "FINDINGS: A filling defect.\n\nIMPRESSION: Clot."
    mimic.report(EMBOLUS, report, exam_name="CTA PULMONARY EMBOLISM", storetime=CUTOFF)
    mimic.report(EMBOLUS, "FINDINGS: Read too late.", storetime=TOO_LATE)
    drawn = {"chartdate": "2150-03-01", "charttime": "2150-03-01 05:30:00"}
    for specimen, stored in ((1, CUTOFF), (2, TOO_LATE)):
        names = {"spec_type_desc": "MRSA SCREEN", "test_name": "MRSA SCREEN"}
        culture = {"micro_specimen_id": specimen, "storetime": stored, **names, **drawn}
        mimic.add("microbiologyevents", EMBOLUS, linked=False, comments="Has AKI.", **culture)
    for day in ("2150-02-28", "2150-03-01", "2150-03-03"):
        mimic.add("omr", EMBOLUS, chartdate=day, seq_num=1, result_name="Weight", result_value=150)
    billed = {"chartdate": "2150-03-01", "seq_num": 1, "short_description": "Thrombolysis"}
    mimic.add("hcpcsevents", EMBOLUS, hcpcs_cd="37211", **billed)

    old = [("2749", 9), ("5849", 9), ("78650", 9), ("V4501", 9), ("V4986", 9)]
    titles = {"2749": "Gout, unspecified", "5849": "Shutdown", "V4501": "Cardiac pacemaker in situ"}
    for hadm_id, start, end, codes in [
        (11, "2149-02-20", "2149-03-01", old),
        (12, "2150-01-01", "2150-01-05", ["I10", "K219"]),
        (13, "2150-02-15", "2150-02-19", ["I2692", "I10", "Z86711", "Z7901", "Z66", "R570"]),
        (14, "2150-02-27", "2150-03-01 05:30:00", ["L409"]),
        (15, "2150-06-01", "2150-06-05", ["G20A1"]),
    ]:
        other_stay(mimic, EMBOLUS, hadm_id, start, end, codes, titles)


def _add_labs(mimic):
    """For EMBOLUS. No row has an hadm_id, and 99 is never to be served."""
    names = ["Creatinine", "Troponin T", "Pulmonary Embolism Panel", "Review", "Red Top Hold", "PT"]
    for itemid, label in [*enumerate(names, 1), (8, "HPE1"), (9, "Icd9")]:
        mimic.tables["d_labitems"].append({"itemid": itemid, "label": label, "fluid": "Blood"})
    early, later = "2150-03-01 05:30:00", "2150-03-01 20:00:00"
    usual = {"valueuom": "mg/dL", "ref_range_lower": 0.4, "ref_range_upper": 1.1}
    for number, (itemid, drawn, stored, result) in enumerate(
        [
            (1, "2149-03-01 05:00:00", "2149-03-01 06:00:00", {"valuenum": 99}),
            (1, "2150-02-28 05:00:00", "2150-02-28 06:00:00", {"valuenum": 80, "valueuom": "uM"}),
            (1, "2150-02-28 07:00:00", "2150-02-28 08:00:00", {"value": "ERROR"}),
            (1, early, later, {"value": "___", "valuenum": 2.5, "flag": "abnormal", **usual}),
            (1, later, CUTOFF, {"value": "1.0", "valuenum": 1, **usual}),
            (1, "2150-03-01 21:00:00", TOO_LATE, {"valuenum": 99}),
            (1, "2150-03-01 22:00:00", None, {"valuenum": 99}),
            (1, "2150-06-02 00:00:00", "2150-06-02 01:00:00", {"valuenum": 99}),
            (2, early, later, {"comments": "<0.01.  cTropnT > 0.10 ng/mL suggests Acute MI."}),
            (3, early, later, {"comments": "POS*."}),
            (4, early, later, {"comments": "Cells as in acute kidney failure.  Called."}),
            (5, early, later, {"valuenum": 99}),
            (6, "2150-02-28 05:00:00", "2150-02-28 06:00:00", {"valuenum": 99}),
            (6, early, later, {"comments": "UNABLE TO REPORT."}),
            (7, early, later, {"valuenum": 99}),
            (8, early, later, {"valuenum": 99}),
            (9, early, later, {"value": "415.13", "valuenum": 415.13}),
        ]
    ):
        times = {"charttime": drawn, "storetime": stored}
        mimic.add("labevents", EMBOLUS, labevent_id=number, itemid=itemid, **times, **result)


def _add_ed_findings(mimic):
    for charttime, signs in [
        ("2150-03-01 06:30:00", {"temperature": 99.1, "rhythm": "Sinus", "pain": "from her AKI"}),
        (TOO_LATE, {"heartrate": 99}),
    ]:
        mimic.add("vitalsign", EMBOLUS, stay_id=EMBOLUS, charttime=charttime, **signs)
    for charttime, name in [
        (TRIAGED, "levothyroxine"),
        (TRIAGED, "levothyroxine [Synthroid]"),
        (TRIAGED, "pen needle, diabetic"),
        (CUTOFF, "Apri"),
        (TOO_LATE, "apixaban"),
    ]:
        mimic.add("medrecon", EMBOLUS, stay_id=EMBOLUS, charttime=charttime, name=name)
