"""Invents patients and their admissions, and their rows of `patients`, `admissions` and `omr`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cache
from itertools import count

from greenwhite.synthetic.case import Case, Person, Stay
from greenwhite.synthetic.dice import Dice
from greenwhite.synthetic.library import hospital, rate
from greenwhite.synthetic.problems import (
    Condition,
    Presentation,
    clashes,
    conditions,
    presentations,
)
from greenwhite.synthetic.tables import Row

_OLDEST_STATED_AGE = 89
_AGE_OF_THE_OLDEST = 91
_MOST_ADMISSIONS = 40
_MOST_CHRONIC_CONDITIONS = 26
_READMISSION_WEIGHT = 5
_ID_RANGE = 10_000_000
# Shares no factor with the range, so that stepping by it scatters ids without repeating one.
_ID_STEP = 6_180_339
_MEDICARE_AGE = 65
_CLINIC_VISITS_PER_ADMISSION = 8


@dataclass
class Patient:
    person: Person
    anchor_age: int
    anchor_year: int
    cases: list[Case] = field(default_factory=list)


class Population:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._subject_id = _ID_RANGE
        self._admission_numbers = count(dice.whole(0, _ID_RANGE // 2))

    def patient(self, most_admissions: int) -> Patient:
        dice = self._dice
        self._subject_id += dice.whole(1, 40)
        # The larger of two draws: inpatients are mostly old.
        age = int(max(dice.between(18, 96), dice.between(0, 80)))
        patient = Patient(
            Person(self._subject_id, dice.pick("FM")),
            anchor_age=age if age <= _OLDEST_STATED_AGE else _AGE_OF_THE_OLDEST,
            anchor_year=dice.whole(2110, 2200),
        )
        # A heavy tail: most patients come once, and a few dozens of times.
        admissions = min(int((1 - dice.random()) ** -0.72), _MOST_ADMISSIONS, most_admissions)
        if not dice.chance(rate("patient_never_admitted")):
            patient.cases = list(self._cases(patient, admissions))
        return patient

    def _cases(self, patient: Patient, admissions: int) -> Iterator[Case]:
        dice, sex = self._dice, patient.person.sex
        frailty = 0.0 if dice.chance(rate("otherwise_healthy")) else dice.between(0.4, 2.5)
        frailty *= min(patient.anchor_age / 65, 1.15)
        chronic: list[Condition] = []
        _acquire(dice, chronic, _possible(sex, patient.anchor_age, acute=False), frailty)
        earlier: list[Presentation] = []
        day = datetime(patient.anchor_year, 1, 1) + timedelta(days=dice.whole(0, 364))
        for _ in range(admissions):
            age = patient.anchor_age + day.year - patient.anchor_year
            presentation = _presentation(dice, sex, age, chronic, earlier)
            present = list(chronic)
            for key, share in presentation.brings.items():
                if share == 1 or conditions()[key].suits(sex, age):
                    _acquire(dice, present, [(conditions()[key], share)], 1)
            days = int(min(dice.between(*presentation.days), dice.between(*presentation.days)))
            excluded = [conditions()[key] for key in presentation.without]
            complications = [c for c in _possible(sex, age, acute=True) if c[0] not in excluded]
            _acquire(dice, present, complications, frailty * min(days / 3, 2))
            stay = self._stay(presentation, age, day, days)
            side = dice.pick(("left", "right"))
            yield Case(dice, patient.person, stay, presentation, present, side)
            if stay.died:
                return
            earlier.append(presentation)
            chronic = [condition for condition in present if not condition.acute]
            _acquire(dice, chronic, [(conditions()[key], 1) for key in presentation.leaves], 1)
            day += timedelta(days=days + 8 + int(dice.random() ** 2 * 2400 / (admissions + 1)))

    def _stay(self, presentation: Presentation, age: int, day: datetime, days: int) -> Stay:
        dice = self._dice
        if presentation.elective:
            admitted, ed_arrival = day + timedelta(hours=7, minutes=15), None
        else:
            admitted = day + dice.hours(0, 24)
            ed_arrival = admitted - dice.hours(2, 9)
        died = dice.chance(presentation.mortality * age / 70)
        kind = "discharge_location_frail" if age >= 72 and days >= 3 else "discharge_location"
        lap, number = divmod(next(self._admission_numbers), _ID_RANGE)
        return Stay(
            hadm_id=(2 + lap) * _ID_RANGE + number * _ID_STEP % _ID_RANGE,
            age=age,
            admitted=admitted,
            discharged=day + timedelta(days=days) + dice.hours(11, 19),
            ed_arrival=ed_arrival,
            died=died,
            discharge_location="DIED" if died else dice.weighted(hospital().vocabulary[kind]),
        )


@cache
def _possible(sex: str, age: int, acute: bool) -> list[tuple[Condition, float]]:
    return [
        (condition, condition.share)
        for condition in conditions().values()
        if condition.acute == acute and condition.share and condition.suits(sex, age)
    ]


def _acquire(
    dice: Dice, present: list[Condition], candidates: list[tuple[Condition, float]], scale: float
) -> None:
    random = dice.random
    for condition, share in candidates:
        if (
            random() < share * scale
            and clashes()[condition].isdisjoint(present)
            and (condition.needs is None or conditions()[condition.needs] in present)
            and (share == 1 or condition.acute or len(present) < _MOST_CHRONIC_CONDITIONS)
        ):
            present.append(condition)


def _presentation(
    dice: Dice, sex: str, age: int, chronic: list[Condition], earlier: list[Presentation]
) -> Presentation:
    known = set(chronic)
    weights = {
        presentation: presentation.weight * (_READMISSION_WEIGHT if presentation in earlier else 1)
        for presentation, obstacles in _obstacles(sex, age).items()
        if obstacles.isdisjoint(known) and (presentation.recurs or presentation not in earlier)
    }
    return dice.weighted(weights)


@cache
def _obstacles(sex: str, age: int) -> dict[Presentation, set[Condition]]:
    """For each possible presentation, the conditions that rule out it or what it always brings."""
    known, obstacles = conditions(), {}
    for presentation in (p for p in presentations().values() if p.suits(sex, age)):
        required = [known[key] for key, share in presentation.brings.items() if share == 1]
        obstacles[presentation] = {known[key] for key in presentation.without}.union(
            *(clashes()[condition] - {condition} for condition in required)
        )
    return obstacles


def patient_row(dice: Dice, patient: Patient) -> Row:
    died: date | None = None
    if patient.cases and (last := patient.cases[-1].stay).died:
        died = last.discharged.date()
    elif patient.cases and last.age > 60 and dice.chance(rate("death_after_discharge")):
        died = last.discharged.date() + timedelta(days=dice.whole(200, 365))
    person, years = patient.person, _draw(dice, "anchor_year_group")
    return person.subject_id, person.sex, patient.anchor_age, patient.anchor_year, years, died


def demographics(dice: Dice) -> Row:
    return tuple(_draw(dice, column) for column in ("language", "marital_status", "race"))


def admission_row(case: Case, observed: bool, demographics: Row) -> Row:
    dice, stay = case.dice, case.stay
    route = "elective" if case.presentation.elective else "observation" if observed else "emergency"
    medicare = stay.age >= _MEDICARE_AGE and dice.chance(0.8)
    return (
        case.person.subject_id,
        stay.hadm_id,
        stay.admitted,
        stay.discharged,
        stay.discharged if stay.died else None,
        _draw(dice, f"admission_type_{route}"),
        provider_id(dice),
        _draw(dice, "admission_location" if stay.ed_arrival else "admission_location_elective"),
        None if observed else stay.discharge_location,
        "Medicare" if medicare else _draw(dice, "insurance"),
        *demographics,
        stay.ed_arrival,
        stay.admitted + dice.hours(0.5, 2) if stay.ed_arrival else None,
        int(stay.died),
    )


def provider_id(dice: Dice) -> str:
    letters = "".join(dice.pick("ABCDEFGHJKLMNPQRSTUVWXYZ0123456789") for _ in range(3))
    return f"P{dice.whole(0, 99):02}{letters}"


def omr_rows(dice: Dice, patient: Patient) -> Iterator[Row]:
    """Clinic measurements before, during and after the patient's stays."""
    if dice.chance(rate("patient_without_omr")):
        return
    inches = dice.whole(60, 68) + (5 if patient.person.sex == "M" else 0)
    visits: dict[date, dict[str, float]] = {}
    for case in patient.cases:
        stay = case.stay
        for _ in range(dice.about(_CLINIC_VISITS_PER_ADMISSION)):
            day = stay.admitted.date() + timedelta(days=dice.pick((0, dice.whole(-500, 190))))
            visits.setdefault(day, case.measurements.usual)
    if patient.cases and (last := patient.cases[-1].stay).died:
        visits = {day: usual for day, usual in visits.items() if day <= last.discharged.date()}
    first = patient.cases[0].measurements.usual["bmi"] if patient.cases else 0
    for day, usual in sorted(visits.items()):
        bmi = first * dice.between(0.97, 1.03)
        pressure = f"{usual['sbp'] + dice.whole(-9, 9):.0f}/{usual['dbp'] + dice.whole(-7, 7):.0f}"
        results = {
            _draw(dice, "omr_blood_pressure"): pressure,
            _draw(dice, "omr_weight"): f"{bmi * inches**2 / 703:.1f}".removesuffix(".0"),
            _draw(dice, "omr_bmi"): f"{bmi:.1f}",
            _draw(dice, "omr_height"): str(inches),
            _draw(dice, "omr_egfr"): ">60"
            if usual["creat"] < 1.2
            else f"{66 / usual['creat']:.0f}",
        }
        for name, value in results.items():
            if name:
                yield patient.person.subject_id, day, 1, name, value


def _draw(dice: Dice, vocabulary: str) -> str:
    return dice.weighted(hospital().vocabulary[vocabulary])
