"""Selects cases by the criteria of a cohort file, and counts what each criterion leaves."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, ValidationInfo, field_validator

from greenwhite.episode import EVIDENCE, Case, Label, MimicEpisode, Outline, Record
from greenwhite.errors import GreenwhiteError
from greenwhite.evidence import KINDS
from greenwhite.files.selection import read_ids, shuffled
from greenwhite.files.settings import Settings, read_yaml, suggestion, validate
from greenwhite.terminology import dotted, normalise_code
from greenwhite.warehouse.groups import Groups, plain, recorded

Split = Literal["train", "validation", "test"]
_Text = Annotated[str, Field(pattern=r"[^\W_]")]
Several = Annotated[
    Annotated[list[_Text], Field(min_length=1)] | None,
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]

# Where each split's share of the patients ends, in per cent. Never change these.
_SPLITS: dict[Split, int] = {"train": 70, "validation": 85, "test": 100}
_START = r"([A-Z](?:\d(?:[\dAB][\dA-Z]{0,4})?)?)"
_CODES = re.compile(rf"{_START}(?:[-\N{{EN DASH}}]{_START})?")
_ALSO = {"omr": "measurements", "imaging": "radiology", "note": "notes", "history": "notes"}


class Facts(NamedTuple):
    """What a cohort can ask of a case. A log from before outlines were kept has none."""

    hadm_id: int
    subject_id: int
    profile: Mapping[str, Any]
    principal: str | None
    labels: Sequence[str]
    outline: Outline | None

    @classmethod
    def of(
        cls, case: Case, profile: Mapping[str, Any], labels: list[Label], outline: Outline | None
    ) -> Self:
        principal = next((label.icd_code for label in labels if label.is_principal), None)
        codes = [label.icd_code for label in labels]
        return cls(case.hadm_id, case.subject_id, profile, principal, codes, outline)


def facts_of(episode: MimicEpisode) -> Facts:
    return Facts.of(episode, dict(episode.chart.profile), episode.labels, episode.outline)


class _Sample(Settings):
    size: int = Field(ge=1)
    seed: int = 0


class Cohort(Settings):
    """A case must meet every criterion. Within one, any value will do; `has` wants them all."""

    hadm_ids: Path | None = None
    age: tuple[NonNegativeInt | None, NonNegativeInt | None] | None = None
    sex: Several = None
    admission_type: Several = None
    admission_location: Several = None
    principal: Several = None
    any_label: Several = None
    complaint: Several = None
    has: Several = None
    one_per_patient: bool = False
    sample: _Sample | None = None

    @property
    def needs_charts(self) -> bool:
        return bool(self.complaint or self.has)

    @property
    def criteria(self) -> dict[str, Any]:
        criteria = self.model_dump(mode="json", exclude_defaults=True)
        return criteria | ({"hadm_ids": self.hadm_ids.name} if self.hadm_ids else {})

    @field_validator("age", mode="before")
    @classmethod
    def _refuse_other_ages(cls, age: Any) -> Any:
        is_pair = isinstance(age, list | tuple) and len(age) == 2
        is_backwards = is_pair and all(isinstance(one, int) for one in age) and age[0] > age[1]
        if age is not None and (not is_pair or is_backwards):
            raise ValueError("write the youngest and the oldest, as [18, 65] or [65, null]")
        return age

    @field_validator("sample", "hadm_ids", mode="before")
    @classmethod
    def _refuse_other_shapes(cls, value: Any, about: ValidationInfo) -> Any:
        is_sample = about.field_name == "sample"
        if value is not None and not isinstance(value, dict if is_sample else str | Path):
            raise ValueError("write {size: 200, seed: 1}" if is_sample else "name a file of ids")
        return value

    @field_validator("principal", "any_label")
    @classmethod
    def _as_codes(cls, written: list[str] | None) -> list[str] | None:
        codes = [normalise_code(one).replace(" ", "").rstrip("*") for one in written or ()]
        for code in codes:
            if not (span := _CODES.fullmatch(code)) or (
                span[2] and span[2] < span[1][: len(span[2])]
            ):
                raise ValueError(
                    f"'{code[:40]}' is no start of an ICD-10 code, as I50 or I20-I25 is"
                )
        return codes or None

    @field_validator("has")
    @classmethod
    def _as_evidence(cls, written: list[str] | None) -> list[str] | None:
        tools = {kind.name: kind.name.partition("_")[2] for kind in KINDS}
        names = (plain(one).replace(" ", "_") for one in written or ())
        kinds = [_ALSO.get(tools.get(name, name), tools.get(name, name)) for name in names]
        for kind in set(kinds) - set(EVIDENCE.values()):
            raise ValueError(f"'{kind}' is no evidence; {suggestion(kind, EVIDENCE.values())}")
        return kinds or None


class Stage(Record):
    criterion: str
    cases: int
    patients: int


class Flow(Record):
    """`criteria` name an id list only by its file."""

    name: str
    criteria: dict[str, Any]
    stages: list[Stage]

    def followed_by(self, later: "Flow") -> "Flow":
        name, stages = f"{self.name}, then {later.name}", [*self.stages, *later.stages]
        return Flow(name=name, criteria=self.criteria | later.criteria, stages=stages)


def read_cohort(path: Path | None) -> Cohort:
    cohort = validate(Cohort, read_yaml(path) if path else {}, str(path))
    if path and cohort.hadm_ids and (beside := path.parent / cohort.hadm_ids).exists():
        return cohort.model_copy(update={"hadm_ids": beside})
    return cohort


def split_of(subject_id: int) -> Split:
    """By the patient's id alone, so that it holds in every pool, build and lab."""
    place = int.from_bytes(hashlib.sha256(f"split:{subject_id}".encode()).digest()[:8]) % 100
    return next(split for split, end in _SPLITS.items() if place < end)


def stage(criterion: str, cases: Sequence[Facts]) -> Stage:
    return Stage(criterion=criterion, cases=len(cases), patients=len({c.subject_id for c in cases}))


def select(
    cases: list[Facts],
    origin: str,
    path: Path | None,
    split: Split | None = None,
    own_ids: Mapping[int, str] = {},
    cohort: Cohort | None = None,
) -> tuple[list[Facts], Flow]:
    """The split comes last, so that the three splits of a cohort add up to it."""
    cohort, stages = cohort or read_cohort(path), [stage(origin, cases)]

    def keep(criterion: str, kept: list[Facts]) -> list[Facts]:
        stages.append(stage(criterion, kept))
        if not kept:
            counts = "".join(f"\n  {one.criterion}: {one.cases:,}" for one in stages)
            raise GreenwhiteError(f"No case is left after '{criterion}'.{counts}")
        return kept

    for criterion, passes in [*checks(cohort, cases, own_ids, path)]:
        cases = keep(criterion, [case for case in cases if passes(case)])
    by_id = {case.hadm_id: case for case in cases}
    if cohort.one_per_patient:
        # A fixed draw, since the richest or the longest of a patient's stays is not typical.
        drawn = {by_id[id_].subject_id: id_ for id_ in shuffled(list(by_id), -1)}
        cases = keep("One for each patient", [c for c in cases if drawn[c.subject_id] == c.hadm_id])
    if sample := cohort.sample:
        ids = shuffled([case.hadm_id for case in cases], sample.seed)[: sample.size]
        cases = keep(f"A random {len(ids):,} (seed {sample.seed})", [by_id[id_] for id_ in ids])
    if split:
        cases = keep(f"The {split} split", [c for c in cases if split_of(c.subject_id) == split])
    criteria = cohort.criteria | ({"split": split} if split else {})
    name = ", ".join(([path.stem] if path else []) + ([f"{split} split"] if split else []))
    return cases, Flow(name=name, criteria=criteria, stages=stages)


def checks(
    cohort: Cohort, cases: Sequence[Facts], own_ids: Mapping[int, str], path: Path | None
) -> Iterator[tuple[str, Callable[[Facts], bool]]]:
    if cohort.hadm_ids:
        listed = set(read_ids(cohort.hadm_ids, own_ids))
        outside = len(listed - {case.hadm_id for case in cases})
        others = f" ({outside:,} of its ids are not among these)" * bool(outside)
        yield f"Listed in {cohort.hadm_ids.name}{others}", lambda case: case.hadm_id in listed
    if cohort.age:
        low, high = cohort.age[0] or 0, cohort.age[1]
        ages = range(low, 1000 if high is None else high + 1)
        span = f"{low} and over" if high is None else f"{low} to {high}"
        yield f"Aged {span}", lambda case: case.profile.get("age") in ages
    for variable in ("sex", "admission_type", "admission_location"):
        if values := getattr(cohort, variable):
            title = variable.replace("_", " ").capitalize()
            yield f"{title}: {' or '.join(values)}", _is_among(variable, values, cases, path)
    any_of: list[tuple[str, list[str] | None, Callable[[Facts, str], bool]]] = [
        ("Principal diagnosis", cohort.principal, lambda c, code: _under([c.principal], code)),
        ("Any diagnosis", cohort.any_label, lambda case, code: _under(case.labels, code)),
        ("Complaint", cohort.complaint, _complains),
    ]
    for title, values, meets in any_of:
        if values:
            # It may be misspelt, and the other values would hide that.
            unmet = [one for one in values if not any(meets(case, one) for case in cases)]
            shown = (
                (one if meets is _complains else _with_dots(one)) + " (no case)" * (one in unmet)
                for one in values
            )
            yield f"{title}: {' or '.join(shown)}", partial(_meets_any, meets, values)
    if kinds := cohort.has:
        yield f"Has {' and '.join(kinds)}", lambda case: set(kinds) <= set(_outline(case).has)


def _is_among(
    variable: str, values: list[str], cases: Sequence[Facts], path: Path | None
) -> Callable[[Facts], bool]:
    groups, present = Groups(), {recorded(case.profile, variable) or "" for case in cases}
    known, wanted = groups.names(variable) | {*map(plain, present)} - {""}, {*map(plain, values)}
    # A misspelt value among several would narrow the cohort without a word.
    for value in sorted(wanted - known):
        raise GreenwhiteError(
            f"{path}: there is no {variable} '{value}'; {suggestion(value, sorted(known))}"
        )
    if variable == "sex":  # whose values are spellings of their group
        wanted = {plain(groups.group(variable, value)) for value in wanted}
    kept = {one for one in present if {plain(one), plain(groups.group(variable, one))} & wanted}
    return lambda case: (recorded(case.profile, variable) or "") in kept


def _meets_any(meets: Callable[[Facts, str], bool], values: list[str], case: Facts) -> bool:
    return any(meets(case, value) for value in values)


def _complains(case: Facts, phrase: str) -> bool:
    return set(plain(phrase).split()) <= set(plain(_outline(case).complaint or "").split())


def _under(codes: Sequence[str | None], span: str) -> bool:
    low, high = (span.replace("\N{EN DASH}", "-").split("-") * 2)[:2]
    return any(low <= code and code[: len(high)] <= high for code in codes if code)


def _with_dots(span: str) -> str:
    return re.sub(r"\w+", lambda code: dotted(code[0]), span)


def _outline(case: Facts) -> Outline:
    if case.outline is None:
        raise GreenwhiteError(
            "These runs' logs do not record a case's complaint or evidence. Use `greenwhite export "
            "--cohort` to find the cohort's cases, and name their ids under hadm_ids instead."
        )
    return case.outline
