"""Builds only a cohort's admissions, and proves them to be those that a whole build would give.

Whether an admission has a note, passes the text gates and meets `has` or `complaint` is known only
as it is built. So spares are built too, and `settle` checks that no unbuilt admission could have
changed the draw.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from greenwhite.episode import EvidenceView, Record
from greenwhite.errors import GreenwhiteError
from greenwhite.files.selection import read_ids, shuffled
from greenwhite.warehouse.cohort import Cohort, Facts, Flow, checks, read_cohort, select, stage
from greenwhite.warehouse.connection import Connection, rows
from greenwhite.warehouse.episodes import read_facts, richest_first
from greenwhite.warehouse.provenance import read_provenance

Step = Literal["meet", "read", "build", "serve"]

_OF_THE_CHART = {"complaint", "has"}
_DRAWS = {"one_per_patient", "sample"}
# Half of MIMIC's ICD-10 admissions have no note, and to keep a note's text costs little.
_READ_PER_CASE = 5
_BUILT_PER_CASE = 1.05
_SPARES = 10


class CohortPlan(Record):
    """`spare_factor` grows whenever the spares prove too few."""

    path: Path
    cohort: Cohort
    spare_factor: int

    @classmethod
    def of(cls, path: Path, *, has_own_cases: bool) -> Self:
        cohort = read_cohort(path)
        if listed := cohort.hadm_ids:
            cohort = cohort.model_copy(update={"hadm_ids": listed.absolute()})
            # A fault in the list is found before anything is built.
            read_ids(listed, {0: ""} if has_own_cases else {})
        return cls(path=path, cohort=cohort, spare_factor=3 if cohort.needs_charts else 1)

    @property
    def fingerprint(self) -> str:
        listed = self.cohort.hadm_ids.read_bytes() if self.cohort.hadm_ids else b""
        criteria = self.cohort.model_dump_json(exclude={"hadm_ids"})
        return hashlib.sha256(criteria.encode() + listed).hexdigest()

    def choose(self, step: Step, admissions: str | None) -> list[int]:
        """Which of these go on, at each step that the dbt models take."""
        cases, own_ids = _facts(admissions)
        if step == "meet":
            cases = self._meeting(cases, own_ids, "With qualifying codes")[0]
        elif step == "read":
            times = _READ_PER_CASE * self.spare_factor
            return self._needed(cases, times, _SPARES * _READ_PER_CASE, None)
        elif step == "build":
            each = 2 if self.spare_factor == 1 else None
            return self._needed(cases, _BUILT_PER_CASE * self.spare_factor, _SPARES, each)
        elif cases and not self.cohort.needs_charts:
            cases = select(cases, "", self.path, cohort=self._only(_DRAWS))[0]
        return [case.hadm_id for case in cases]

    def settle(self, connection: Connection) -> "BuiltCohort | CohortPlan":
        """The cohort's cases, or else the plan for another attempt."""
        eligible = """select to_json(list(candidates)) from intermediate.int_candidates candidates
                      semi join (from intermediate.int_admission_funnel where is_eligible)
                      using (hadm_id)"""
        cases, own_ids = _facts(connection.sql(eligible).fetchall()[0][0])
        cases, flow = self._meeting(cases, own_ids, "Eligible, before the text gates")
        built, set_aside = (
            {id_ for (id_,) in connection.sql(f"select hadm_id from {table}").fetchall()}
            for table in ("intermediate.int_cohort", "audit.audit_set_aside")
        )
        unbuilt = [case for case in cases if case.hadm_id not in built]
        cases = [case for case in cases if case.hadm_id in built]
        stages = [*flow.stages, stage("Built, with spares for a draw", cases)]
        place = {id_: n for n, id_ in enumerate(richest_first(connection))}
        cases = [case for case in cases if case.hadm_id not in set_aside]
        cases.sort(key=lambda case: place.get(case.hadm_id, 0))

        views: dict[EvidenceView, Selection] = {}
        is_workup = read_provenance(connection).task == "workup"
        in_order: list[EvidenceView] = ["admission"] if is_workup else ["full", "admission"]
        for view in in_order:
            if self.cohort.needs_charts:
                facts = read_facts(connection, view, outlines=True)
                cases = [facts[case.hadm_id] for case in cases]
            tests = [test for _, test in checks(self._only(_OF_THE_CHART), cases, {}, self.path)]
            passing = [case for case in cases if all(test(case) for test in tests)]
            is_sure = built.issuperset(self._needed(passing + unbuilt, 1, 0, 1))
            if not is_sure and not views:
                wanted = self.cohort.sample.size if self.cohort.sample else 0
                more = max(2, 2 * wanted // max(len(passing), 1))
                return self.model_copy(update={"spare_factor": self.spare_factor * more})
            if views and not (is_sure and passing):
                break
            late = self._only(_OF_THE_CHART | _DRAWS)
            chosen, last = select(cases, "Not set aside by a text gate", self.path, cohort=late)
            whole = {"criteria": self.cohort.criteria, "stages": stages + last.stages}
            ids = [case.hadm_id for case in chosen]
            # `has` may choose other cases in the admission view, and only the first view's stay.
            if not views or set(ids) <= set(views["full"].hadm_ids):
                views[view] = Selection(hadm_ids=ids, flow=flow.model_copy(update=whole))
        return BuiltCohort(fingerprint=self.fingerprint, views=views)

    def _only(self, keys: set[str]) -> Cohort:
        return Cohort().model_copy(update={key: getattr(self.cohort, key) for key in keys})

    def _meeting(
        self, cases: list[Facts], own_ids: dict[int, str], origin: str
    ) -> tuple[list[Facts], Flow]:
        early = self._only(set(Cohort.model_fields) - _OF_THE_CHART - _DRAWS)
        return select(cases, origin, self.path, own_ids=own_ids, cohort=early)

    def _needed(
        self, cases: Sequence[Facts], times: float, spares: int, each: int | None
    ) -> list[int]:
        """The admissions that decide a sample `times` as large, if they all prove to be cases.

        Under one_per_patient, each stay that the sample passes over brings its patient's first
        `each` choices, since it would take their place if they dropped out.
        """
        per_patient, sample = self.cohort.one_per_patient, self.cohort.sample
        owner = {case.hadm_id: case.subject_id if per_patient else case.hadm_id for case in cases}
        choices = defaultdict(list)
        for id_ in reversed(shuffled(list(owner), -1)) if per_patient else owner:
            choices[owner[id_]].append(id_)
        needed: set[int] = set()
        wanted = sample.size * times + spares if sample else len(owner)
        for id_ in shuffled(list(owner), sample.seed) if sample else owner:
            needed.update(choices[owner[id_]][:each])
            wanted -= id_ == choices[owner[id_]][0]
            if wanted <= 0:
                break
        return sorted(needed)


class Selection(Record):
    hadm_ids: list[int]
    flow: Flow


class BuiltCohort(Record):
    """What `export --cohort` would choose from a whole build, in each view that is all here."""

    fingerprint: str
    views: dict[EvidenceView, Selection]

    @property
    def cases(self) -> Selection:
        return next(iter(self.views.values()))

    def require_file(self, path: Path, origin: str, *, has_own_cases: bool) -> None:
        if CohortPlan.of(path, has_own_cases=has_own_cases).fingerprint != self.fingerprint:
            raise GreenwhiteError(
                f"{path} has other criteria or ids than {origin}. "
                "Build again with this --cohort, or with none."
            )


def built_cohort(connection: Connection) -> BuiltCohort | None:
    """None for a whole warehouse."""
    if (name := read_provenance(connection).cohort) is None:
        return None
    if not (record := rows(connection, "select cohort from audit.gate_stamp")[0]["cohort"]):
        raise GreenwhiteError(
            f"dbt has changed this warehouse since it was built for the cohort {name}. "
            "Run `greenwhite build` again."
        )
    return BuiltCohort.model_validate_json(record)


def _facts(admissions: str | None) -> tuple[list[Facts], dict[int, str]]:
    found = json.loads(admissions or "null") or []
    cases = [
        Facts(row["hadm_id"], row["subject_id"], row, row.get("principal"), row.get("codes"), None)
        for row in found
    ]
    return cases, {row["hadm_id"]: row["case_id"] for row in found if "case_id" in row}
