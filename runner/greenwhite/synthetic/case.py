"""One admission as the tables record it, and the clinical story that its notes must agree on."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache

from greenwhite.synthetic.codes import Code
from greenwhite.synthetic.dice import Dice
from greenwhite.synthetic.library import load, phrase, rate
from greenwhite.synthetic.measurements import measure
from greenwhite.synthetic.problems import Condition, Presentation, Problem, conditions
from greenwhite.synthetic.template import Narrator

_DOSE = re.compile(r" [\d(].*")
_PRONOUNS: dict[str, dict[str, str | tuple[str, ...]]] = {
    "F": {"he": "she", "his": "her", "him": "her", "mr": "Ms.", "man": ("woman", "female", "F")},
    "M": {"he": "he", "his": "his", "him": "him", "mr": "Mr.", "man": ("man", "male", "M")},
}


@dataclass
class Person:
    """What stays the same from one admission to the next."""

    subject_id: int
    sex: str
    remembered: dict[object, str] = field(default_factory=dict)
    discharge_notes: int = 0
    radiology_reports: int = 0


@dataclass
class Stay:
    hadm_id: int
    age: int
    admitted: datetime
    discharged: datetime
    ed_arrival: datetime | None
    died: bool
    discharge_location: str
    diagnoses: list[Code] = field(default_factory=list)
    procedures: list[str] = field(default_factory=list)

    @property
    def arrived(self) -> datetime:
        return min(self.ed_arrival or self.admitted, self.admitted)

    @property
    def days(self) -> int:
        return max((self.discharged.date() - self.admitted.date()).days, 0)


class Case:
    def __init__(
        self,
        dice: Dice,
        person: Person,
        stay: Stay,
        presentation: Presentation,
        present: list[Condition],
        side: str,
    ) -> None:
        self.dice, self.person, self.stay, self.side = dice, person, stay, side
        self.presentation = presentation
        self.chronic = [condition for condition in present if not condition.acute]
        self.acute = [condition for condition in present if condition.acute]
        # Where two problems describe the same thing, the later one prevails.
        self.problems: list[Problem] = [*self.chronic, *self.acute, presentation]
        superseded = {conditions()[key] for problem in self.problems for key in problem.supersedes}
        self.secondary = [c for c in self.acute + self.chronic if c not in superseded]
        self.measurements = measure(dice, self.chronic, [*self.acute, presentation])
        self.narrator = Narrator(dice, {})
        self.say = self.narrator.say
        self._settle_facts()
        self.organisms = {p: dice.pick(p.organisms) for p in self.problems if p.organisms}

    def phrase(self, key: str, **facts: str | tuple[str, ...]) -> str:
        return self.say(phrase(key), **facts)

    def always(self, key: object, template: str) -> str:
        """Wording that is drawn once per patient, such as an allergy or a home prescription."""
        if key not in self.person.remembered:
            self.person.remembered[key] = self.say(template)
        return self.person.remembered[key]

    def home_drugs(self, condition: Condition) -> list[str]:
        return prescriptions(self.always(condition.drugs, condition.drugs))

    def _settle_facts(self) -> None:
        facts = self.narrator.facts
        facts.update(_PRONOUNS[self.person.sex])
        facts.update(self.measurements.as_facts())
        age_shown = self.stay.age < 89 and self.dice.chance(rate("age_not_blanked"))
        facts.update(
            age=str(self.stay.age) if age_shown else "___",
            side=self.side,
            other_side="left" if self.side == "right" else "right",
            name=self.presentation.names,
            lay=self.presentation.lay,
        )
        for templates in (_usual_facts(), *(problem.facts for problem in self.problems)):
            for key, template in templates.items():
                facts[key] = self.say(template)
        facts["complaint"] = self.say(self.presentation.complaint)


@cache
def _usual_facts() -> dict[str, str]:
    return load("usual_facts.yaml", dict[str, str])


def prescriptions(text: str) -> list[str]:
    return [drug for drug in text.split("; ") if drug]


@cache
def drug_name(prescription: str) -> str:
    return _DOSE.sub("", prescription).lower()
