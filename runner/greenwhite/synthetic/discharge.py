"""Assembles a discharge note, and its row."""

from collections.abc import Sequence
from datetime import datetime, time

from greenwhite.synthetic import admission_story, course_story
from greenwhite.synthetic.case import Case
from greenwhite.synthetic.layout import discharge_note
from greenwhite.synthetic.library import hospital, phrase, rate
from greenwhite.synthetic.microbiology import Culture
from greenwhite.synthetic.radiology import Report
from greenwhite.synthetic.tables import Row
from greenwhite.synthetic.template import capitalised


def discharge_row(case: Case, reports: Sequence[Report], cultures: Sequence[Culture]) -> Row:
    dice, person, stay = case.dice, case.person, case.stay
    service = case.presentation.service
    banner = case.phrase(
        "banner_without_service" if dice.chance(rate("service_blanked")) else "banner",
        sex=person.sex,
        service=service,
        allergies=case.always("allergies", phrase("allergies")),
    )
    text = discharge_note(dice, banner, _sections(case, reports, cultures))
    person.discharge_notes += dice.whole(1, 3)
    seq = person.discharge_notes
    charted = datetime.combine(stay.discharged, time())
    stored = stay.discharged + dice.hours(0, 72)
    note_id = f"{person.subject_id}-DS-{seq}"
    return note_id, person.subject_id, stay.hadm_id, "DS", seq, charted, stored, text


def _sections(case: Case, reports: Sequence[Report], cultures: Sequence[Culture]) -> dict[str, str]:
    stay = case.stay
    medicines = course_story.Medicines(case)
    disposition = "Expired" if stay.died else hospital().dispositions.get(stay.discharge_location)
    at_home = disposition in (None, "Home")
    frail = disposition == "Extended Care"
    return {
        "chief_complaint": capitalised(case.phrase("chief_complaint")),
        "procedures": "\n".join(map(capitalised, stay.procedures)) or case.phrase("no_procedure"),
        "present_illness": admission_story.present_illness(case, reports),
        "review_of_systems": case.phrase("review_of_systems"),
        "past_history": admission_story.past_history(case),
        "social_history": "___",
        "family_history": case.always("family_history", phrase("family_history")),
        "examination": admission_story.examination(case),
        "results": admission_story.results(case, reports, cultures),
        "course": course_story.hospital_course(case, medicines),
        "admission_medications": medicines.on_admission(case),
        "discharge_medications": medicines.on_discharge(case),
        "disposition": disposition or "Home",
        "facility": "" if at_home or stay.died else "___",
        "diagnosis": course_story.discharge_diagnosis(case),
        "condition": case.phrase(
            "condition_dead" if stay.died else "condition_frail" if frail else "condition"
        ),
        "instructions": course_story.instructions(case),
        "followup": "___",
    }
