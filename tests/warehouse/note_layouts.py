"""Notes whose words say where they must end up.

`secret` may never be served. `late` must be served in the full view only, and `early` in both.
A suffix such as `early@physical_exam` names the section too. Each word is made unique by a number.
"""

HPI = "History of Present Illness:\nShe felt unwell early@history_of_present_illness.\n"
EXAM = "Physical Exam:\nGeneral: alert early@physical_exam.\n"
RESULTS = "Pertinent Results:\n___ 06:10AM BLOOD WBC-12.1 late@pertinent_results\n"
COURSE = "Brief Hospital Course:\nShe improved late@hospital_course.\n"
DRUGS = "Medications on Admission:\n1. early@medications_on_admission\n"
SERVED = {"history": HPI, "exam": EXAM, "results": RESULTS, "course": COURSE}

BLOCKED_HEADERS = [
    "Discharge Diagnosis:",
    "Discharge Diagnoses:",
    "DISCHARGE DIAGNOSIS:",
    "discharge diagnosis:",
    "___ Diagnosis:",
    "Discharge ___:",
    "___:",
    "___ ___:",
    "Discharge\nDiagnosis:",
    "Primary diagnosis:",
    "Final Dx:",
    "Dx:",
    "DDx:",
    "D/C dx:",
    "Disch. Diag:",
    "Diagnosis(es):",
    "Diagnosis #1:",
    "Discharge Diagnsis:",
    "Final Daignosis:",
    "Dignoses:",
    "Diagnostic Impression:",
    "POSTOPERATIVE DIAGNOSIS :",
    "Diagnoses at the time of discharge:",
    "**Discharge Diagnosis:**",
    "  Working diagnosis:",
    "# Diagnosis:",
    "Principal Diagnosis -",
    "DISCHARGE DIAGNOSES",
    "Discharge Medications:",
    "Discharge\nMedications:",
    "___ Medications:",
    "Medications on ___:",
    "MEDICATIONS AT DISCHARGE:",
    "Discharge Disposition:",
    "___ Disposition:",
    "Discharge Condition:",
    "___ Condition:",
    "Condition:",
    "CONDITION ON DISCHARGE:",
    "Discharge Instructions:",
    "___ Instructions:",
    "Followup Instructions:",
    "Follow-up Instructions:",
    "Assessment and Plan:",
    "IV. Final Diagnoses",
    "Diagnoses (ICD-10)",
    "Pathologic Diagnosis 12/3",
    "D/C Dx.",
    "CONDITION AT THE TIME OF DISCHARGE:",
    "Discharge Conditions:",
    "Discharge Rx:",
    "Discharge dispo:",
    "DISCHARGE IMPRESSION:",
    "Assessment:",
]
UNKNOWN_HEADERS = [
    "Oncology Summary:",
    "ATTENDING ATTESTATION:",
    "Tumor board decision:",
    "Coding Query:",
    "Synopsis:",
    "Lung Cancer Staging Summary:",
    "___ Attestation:",
]

DISCHARGE = {
    "usual_order": f""" \nName:  ___                 Unit No:   ___
Admission Date:  ___              Discharge Date:   ___
Date of Birth:  ___             Sex:   F
Service: secret
 \nAllergies: \nPenicillins early@allergies\n \nAttending: secret.
 \nChief Complaint:\nearly@chief_complaint
 \nMajor Surgical or Invasive Procedure:\nlate@major_procedures
 \n{HPI}\n \nPast Medical History:\nearly@past_medical_history
 \nSocial History:\n___\nFamily History:\nMother: early@family_history
 \n{EXAM}\n{RESULTS}\n{COURSE}
Medications on Admission:\n1. early@medications_on_admission
 \nDischarge Medications:\n1. secret\n \nDischarge Disposition:\nsecret\n \nFacility:\n___
 \nDischarge Diagnosis:\nPrimary:\nsecret\nSecondary:\nsecret
 \nDischarge Condition:\nMental Status: secret.\nLevel of Consciousness: secret.
 \nDischarge Instructions:\nsecret\n \nFollowup Instructions:\nsecret""",
    "masked_header_words": """___ Complaint:\nearly@chief_complaint
\n___ Surgical or Invasive Procedure:\nlate@major_procedures
\n___ of Present Illness:\nearly@history_of_present_illness
\nPast ___ History:\nearly@past_medical_history
\nPhysical ___:\nearly@physical_exam
\n___ Results:\nlate@pertinent_results
\nBrief ___ Course:\nlate@hospital_course
\nMedications on ___:\nearly@medications_on_admission
\nDischarge Medications:\nsecret""",
    "a_masked_header_takes_the_section_that_the_note_lacks": f"""{HPI}
Social History:\n___\n___ History:\nearly@family_history\n\nPast Medical History:\nearly""",
    "a_masked_drug_list_is_blocked_unless_the_discharge_list_comes_next": f"""{COURSE}
___ Medications:\nsecret\n\n{HPI}\nDischarge Medications:\nsecret""",
    "wrapped_headers": """History of Present\nIllness:\nearly@history_of_present_illness
\nMajor Surgical or Invasive\nProcedure:\nlate@major_procedures
\nMedications on\nAdmission:\nearly@medications_on_admission""",
    "lower_case": """chief complaint: early@chief_complaint
history of present illness: it began early@history_of_present_illness
physical exam: early@physical_exam
brief hospital course: late@hospital_course
discharge diagnosis: secret""",
    "another_hospital": """ADMITTING DIAGNOSIS: secret
CHIEF COMPLAINT: early@chief_complaint
HISTORY OF PRESENT ILLNESS: It began early@history_of_present_illness.
PAST MEDICAL HISTORY: early@past_medical_history
MEDICATIONS: early@medications_on_admission
PHYSICAL EXAMINATION: early@physical_exam
HEENT: early@physical_exam
LUNGS: early@physical_exam
LABORATORY DATA: late@pertinent_results
IMPRESSION: secret
HOSPITAL COURSE: late@hospital_course
CASE MANAGEMENT: secret
MEDICATIONS: secret
DISPOSITION: secret""",
    "one_long_line": "CC: early@chief_complaint. HPI: It began early@history_of_present_illness. "
    "PHYSICAL EXAM: Alert early@physical_exam. LUNGS: clear early@physical_exam. "
    "HOSPITAL COURSE: Better late@hospital_course. BILLING NOTE: secret. FINAL DIAGNOSIS: secret",
    "short_headers": """CC: early@chief_complaint\n\nHPI: early@history_of_present_illness
\nROS: early@review_of_systems\n\nPMH: early@past_medical_history\n\nPE: early@physical_exam""",
    "headers_without_colons": """## Chief Complaint\nearly@chief_complaint
\nHISTORY OF PRESENT ILLNESS\nIt began early@history_of_present_illness.
\nONCOLOGY SUMMARY\nIt is secret.\n\nPhysical Exam\n=============\nAlert early@physical_exam.
\n## Discharge Medications\nsecret""",
    "windows_line_ends": f"{HPI}\nDischarge Diagnosis:\nsecret\n".replace("\n", "\r\n"),
    "accents_do_not_shift_the_cut": f"Allergies:\nCafé 38°C µg 😀 early\nDx: secret\n\n{HPI}",
    "reordered": f"Discharge Diagnosis:\nsecret\n\n{COURSE}\n{HPI}\nDischarge Diagnosis:\nsecret",
    "repeated": f"{HPI}\nPast Medical History:\nearly\n\n{HPI}\n{EXAM}\n{EXAM}",
    "text_above_the_first_header": f"A letter about secret\n\n{HPI}",
    "diagnosis_inside_a_line": f"{COURSE}She went home. Final diagnosis: secret.\nAnd secret.",
    "diagnosis_inside_a_sentence": f"{HPI}sent to us by her own doctor, working dx: secret.",
    "diagnosis_in_prose_blocks_nothing": f"""{HPI}She has a
diagnosis of something early. Diagnostic tests were early. She was diagnosed early.""",
    "a_long_sentence_blocks_only_if_it_announces_the_diagnosis": f"{HPI}A woman diagnosed with "
    "gout some years ago came to us with the following complaints: early.\nAfter much thought and "
    "many more tests than usual the pathologist gave the diagnosis: secret",
    "a_named_value_is_no_header": f"{HPI}\nFactor VIII: 30% early.\n\nSynopsis: 65 yo with secret",
    "pathology_in_the_results": f"{RESULTS}PATHOLOGIC DIAGNOSIS:\nsecret\n\n{COURSE}",
    "exam_subheaders": f"""{EXAM}VS: T: 98.6 HR: 80 early@physical_exam
HEENT: no nasal discharge, early@physical_exam\n\nLungs: early@physical_exam
CV:\nearly@physical_exam\nFontanelle: early@physical_exam\n___: early@physical_exam
ABDOMEN: early@physical_exam\nWound: no purulent discharge early@physical_exam
Blood type: early@physical_exam""",
    "result_subheaders": f"""{RESULTS}\nADMISSION LABS:\n=========\nlate@pertinent_results
\nImaging:\nlate@pertinent_results\n\nCT ABDOMEN AND PELVIS W/ CONTRAST ___:\nlate@pertinent_results
IMPRESSION:\n1. late@pertinent_results\n\nMicrobiology:\n
Blood Culture, Routine (Final ___): late@pertinent_results
\nDISCHARGE LABS:\nlate@pertinent_results\n\n{COURSE}""",
    "emergency_work_up_stays_in_the_history": f"""{HPI}
In the ED, initial vitals were: early@history_of_present_illness
\nExam notable for: early@history_of_present_illness\n\nLabs:\nearly@history_of_present_illness
\nImaging: early@history_of_present_illness\n\nPatient was given:\nearly@history_of_present_illness
\nOn arrival to the floor she told us the following:\nearly@history_of_present_illness
\n{EXAM}\n{RESULTS}""",
    "imaging_in_the_exam_is_hindsight": f"{EXAM}Imaging: late@physical_exam\n\n{RESULTS}",
    "past_illnesses_are_not_headers": """Past Medical History:\nPE\nAllergies\nGout: early
Recent diagnosis of lupus\nCARDIAC HISTORY:\n- CABG: early\nAnd early@past_medical_history""",
    "problem_headings": f"""{COURSE}\n# Pneumonia: late@hospital_course
\n#PE: late@hospital_course\n\nPE: late@hospital_course\n\n# Allergies: late@hospital_course
\nHyponatremia: late@hospital_course\n\n2. Goals of care:\nlate@hospital_course
\nCHRONIC ISSUES:\nlate@hospital_course\n\nTRANSITIONAL ISSUES\n[] late@hospital_course""",
    "drug_changes_in_the_course": f"{COURSE}\nNEW MEDICATIONS:\nsecret",
    **{
        f"a symptom, {gap!r} and a header": f"{HPI}She denies early bleeding or vaginal discharge"
        f"{gap}Medications: early vitamins"
        for gap in ["\n\n", " \n", "\n \n"]
    },
    **{
        f"{header!r} wrapped in the {name}": f"{SERVED[name]}She left with the following {header} secret\n\n{DRUGS}"
        for name in ("history", "course")
        for header in [
            "discharge \nmedications:",
            "discharge\n meds:",
            "discharge\ninstructions:",
            "Discharge\nCondition:",
            "DISCHARGE\nMEDICATIONS:",
        ]
    },
    "a_capital_does_not_open_the_drugs_in_the_course": f"{COURSE}Her discharge\nMedications: secret",
    **{
        f"the character {odd!r}": f"{HPI}A{odd} early word. Her discharge{odd}medications: secret"
        for odd in "\0\x01\x08\x0b\x0c\x1a\x1c\x7f\x85\u2003\u2028"
    },
    "invisible_characters": f"{HPI}\nDis\u00adcharge Me\u200bdi\ufeffcations: secret",
    "headers_inside_the_instructions": f"""{HPI}\nAllergies:\nearly\n\n{EXAM}\n{COURSE}
Discharge Instructions:\nsecret\nMedications: secret\n\nPE: secret\nHistory: secret
\nLabs:\nsecret\nAllergies: secret\nImaging: secret""",
    "subheaders_do_not_reopen_an_unknown_section": f"{EXAM}\nSynopsis:\nsecret\nLungs: secret",
    **{
        f"{quoted!r} quoted in the course": f"{HPI}\n{EXAM}\n{COURSE}{quoted} late@hospital_course"
        f"\n\n# Pain: late@hospital_course\n\n{DRUGS}\nDischarge Medications:\nsecret"
        for quoted in [
            "She restarted her\nhome medications:",
            "\nAdmission medications:",
            "\n# Weakness: Initial exam:",
            "\nREASON FOR ADMISSION:\n",
            "\n# Family history:",
            "\n# ALLERGIES:",
            "\nROS:",
            "Ms. ___ is a ___ with PMH:",
            "\n# ___:",
        ]
    },
    **{
        f"{quoted!r} quoted in the {name}": f"{HPI}\n{COURSE}\n{DRUGS}\n{header}\nsecret\n\n{quoted} secret"
        for name, header in [
            ("letter", "Discharge Instructions:"),
            ("list", "Discharge Diagnosis:"),
        ]
        for quoted in [
            "Reason for admission:",
            "Allergies:",
            "Your hospital course:\n",
            "PMH:",
            "Admission medications:\n",
        ]
    },
    "past_history_as_secondary_diagnoses": f"{COURSE}\nDischarge Diagnosis:\nsecret\n\nPast Medical History:\nsecret",
    "problem_headings_in_the_diagnoses": f"{COURSE}\nDischarge Diagnosis:\n# secret\n\n# secret: secret",
    "a_differential_withholds_only_its_own_problem": f"{COURSE}\n# Fever\nDDx: secret\n\n# Pain\nlate@hospital_course",
    "a_pathology_report_withholds_only_itself": f"{RESULTS}\nPATHOLOGIC DIAGNOSIS:\nsecret\n\nDISCHARGE LABS:\nlate@pertinent_results\n\n{COURSE}",
    "an_unknown_subheader_withholds_only_itself": f"{HPI}\n{EXAM}\nZYGOMA: secret\nLUNGS: early@physical_exam",
    "capitals_in_a_mimic_exam_are_subheaders": f"{HPI}\nPhysical Exam:\nADMISSION EXAM:\nGEN: early\nEXTREMETIES: early@physical_exam",
    "transfer_and_dialysis_are_no_hindsight": f"{HPI}\nVitals on transfer: early\n\nPast Medical History:\nESRD on HD: early\n___: early\n___: early\n\n{EXAM}",
    "a_lone_mask_ends_the_admission_drugs": f"{DRUGS}\n___\n1. secret",
    "exam_below_the_course": f"{HPI}\n{COURSE}\nPHYSICAL EXAMINATION: late@physical_exam",
    "history_repeated_in_the_course": f"{HPI}\n{COURSE}\nHPI: late",
    "admission_exam_after_the_discharge_exam": """Physical Exam:\nDISCHARGE EXAM:\nlate@physical_exam
\nADMISSION EXAM:\nearly@physical_exam""",
    **{
        f"discharge_exam {marker!r}": f"{EXAM}{marker} late@physical_exam\nLungs: late@physical_exam"
        for marker in [
            "\nDISCHARGE PHYSICAL EXAM:\n",
            "\nDischarge PE:",
            "On discharge:",
            "\nAT DISCHARGE\n",
            "\n=== Discharge ===\n",
            "Exam upon discharge:",
            "Vitals on day of discharge:",
            "\nDISCHARGE ___ EXAM:\n",
            "On discharge she was",
            "\nDISCAHRGE PHYSICAL EXAM\n",
            "\nDischarge VS 98.1",
            "\nExam on day 5:\n",
            "\nPatient expired.",
            "She was late at the time of\ndischarge and",
        ]
    },
    **{
        f"{header!r} after the {name}{layout}": f"{section}{before}{header}{after}secret\nand secret"
        for name, section in SERVED.items()
        for header in BLOCKED_HEADERS + UNKNOWN_HEADERS
        for layout, before, after in [
            ("", " \n", "\n"),
            (", inline", "\n", " "),
            (", without a gap", "", "\n"),
        ]
    },
}

RADIOLOGY = {
    "usual_order": """EXAMINATION:  CHEST (PA AND LAT) early\n\nINDICATION:  ___ with early
\nTECHNIQUE:  early\n\nCOMPARISON:  early\n\nFINDINGS: \n\nearly\n\nIMPRESSION: \n\nlate
\nRECOMMENDATION(S):  late\n\nNOTIFICATION:  late""",
    "organ_headers": "HISTORY: early\n\nCT ABDOMEN: early\n\nLIVER: early\nCONCLUSION: late\nLIVER: late",
    "findings_and_impression": "INDICATION: early\n\nFINDINGS AND IMPRESSION: late",
    "misspelt_impression": "FINDINGS: early\n\nIMPRESSON: late\n\nFINDINGS: late",
    "inline_impression": "FINDINGS: It is early. IMPRESSION: late",
    "wet_read_first": "WET READ: ___ 3:10 PM\nlate\n\nFINAL REPORT\nHISTORY: early\n\nFINDINGS: early",
    "impression_without_a_colon": "FINDINGS: early\n\nIMPRESSION. late\nComparison: late",
    "no_headers": "The lungs are late.",
    "diagnosis": "ADMITTING DIAGNOSIS: secret\n\nFINDINGS: early\n\nFinal diagnosis: secret",
    "unknown_header": "FINDINGS: early\n\nTUMOR BOARD NOTE: secret\n\nIMPRESSION: late",
    "masked_header": "FINDINGS: early\n\n___:\nsecret",
}
