"""Rows of MIMIC-IV-ED's tables, with the complaint, vital signs and drugs of a case's note."""

from collections.abc import Iterator
from datetime import datetime
from itertools import count

from greenwhite.synthetic.case import Case, drug_name, prescriptions
from greenwhite.synthetic.dice import Dice
from greenwhite.synthetic.library import hospital, phrase, rate
from greenwhite.synthetic.tables import Row
from greenwhite.synthetic.template import Narrator, capitalised

_FIRST_STAY_ID = 30_000_001
# Each sign, in the order of the columns, and how far it strays between readings.
_SIGNS = {"temp": 0.4, "hr": 6, "rr": 2, "spo2": 1, "sbp": 8, "dbp": 5}
_NO_SIGNS = (None,) * len(_SIGNS)


class Department:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._stay_ids = count(_FIRST_STAY_ID)

    def rows(self, case: Case, race: object, left: object) -> Iterator[tuple[str, Row]]:
        """Each row with the name of its table. `race` and `left` are as `admissions` has them."""
        dice, arrived = self._dice, case.stay.ed_arrival
        if not arrived or dice.chance(rate("ed_visit_unrecorded")):
            return
        say = Narrator(dice, case.narrator.facts).say
        subject_id, stay_id = case.person.subject_id, next(self._stay_ids)
        who = case.person.sex, race, dice.weighted(hospital().vocabulary["arrival_transport"])
        yield "edstays", (subject_id, case.stay.hadm_id, stay_id, arrived, left, *who, "ADMITTED")

        unmeasured = dice.chance(rate("triage_without_vitals"))
        signs = _NO_SIGNS if unmeasured else [say(f"{{{sign}}}") for sign in _SIGNS]
        complaint = capitalised(say(phrase("triage_complaint")))
        pain = say(phrase("pain_score" if "pain" in say("{complaint}") else "no_pain"))
        yield "triage", (subject_id, stay_id, *signs, pain, dice.whole(1, 3), complaint)

        for _ in range(dice.whole(1, 3)):
            at = dice.moment(arrived, case.stay.admitted)
            yield "vitalsign", (subject_id, stay_id, at, *self._reading(case), pain)
        for row in self._medications(case, arrived + dice.hours(0.5, 2)):
            yield "medrecon", (subject_id, stay_id, *row)

        if dice.chance(rate("earlier_ed_visit")):
            stay_id, came = next(self._stay_ids), arrived - dice.hours(48, 120)
            yield (
                "edstays",
                (subject_id, None, stay_id, came, came + dice.hours(2, 6), *who, "HOME"),
            )
            yield "triage", (subject_id, stay_id, *_NO_SIGNS, None, 4, say(phrase("minor_visit")))

    def _reading(self, case: Case) -> Row:
        dice, measured = self._dice, case.measurements.on_arrival
        signs = {key: measured[key] + dice.between(-by, by) for key, by in _SIGNS.items()}
        signs["spo2"] = min(signs["spo2"], 100)
        rhythm = None
        if dice.chance(rate("rhythm_charted")):
            heard = case.say("{rhythm}")
            rhythm = "Atrial Fibrillation" if "irregularly" in heard else capitalised(heard)
        temperature, *others = signs.values()
        return f"{temperature:.1f}", *map(round, others), rhythm

    def _medications(self, case: Case, at: datetime) -> Iterator[Row]:
        """A drug has a row for each class, and a class may name the disease."""
        for condition in case.chronic:
            # Only what a note has already prescribed: a new draw would change the notes.
            for drug in prescriptions(case.person.remembered.get(condition.drugs, "")):
                classes = [f"Agents for {condition.names[0]}"]
                classes += ["Other agents"] * self._dice.chance(rate("drug_in_two_classes"))
                for number, described in enumerate(classes, 1):
                    yield at, drug_name(drug), 0, 0, number, None, described
