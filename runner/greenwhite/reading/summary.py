"""How many labels the reading found named, beside what the detector found of the same labels."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from greenwhite.engine.log import last_of_kind
from greenwhite.engine.outcome import completion, outcome_of, total_usage
from greenwhite.episode import EvidenceView, Record
from greenwhite.files.workspace import Workspace
from greenwhite.reading.clues import NamesFile
from greenwhite.reading.folder import READ, Event, Finished, Manifest
from greenwhite.reading.question import Question
from greenwhite.scoring.statistics import Estimate, estimate
from greenwhite.warehouse.connection import open_warehouse
from greenwhite.warehouse.pool import Pool


class Share(Estimate):
    count: int


class Rates(Record):
    """Both shares are of the labels that were `read`."""

    read: int
    unread: int
    named: Share
    detected: Share


class Summary(Record):
    model: str
    evidence: EvidenceView
    seed: int
    charts: int
    complete: bool
    statuses: dict[str, int]
    problem: str | None
    labels: Rates
    principal: Rates
    discarded_quotes: int
    new_clues: int
    names_file: Path | None
    names_kept_from: Path | None
    usage: dict[str, Any]
    logs: Path


class _Finding(NamedTuple):
    patient: int
    is_principal: bool
    is_named: bool | None  # None if unread
    is_detected: bool


def summarise(
    workspace: Workspace,
    pool: Pool,
    manifest: Manifest,
    logs: Iterable[tuple[Question, Sequence[Event]]],
    names: NamesFile,
) -> Summary:
    view = pool.first().evidence
    detected = _detected(workspace, view)
    findings, outcomes, discarded = [], [], 0
    for case, events in logs:
        outcomes.append(outcome_of(events))
        end = last_of_kind(events, Finished)
        discarded += sum(map(len, end.discarded)) if end else 0
        for place, label in enumerate(case.labels):
            quotes = end.quotes[place] if end and end.status == READ else None
            names.add(label, quotes or [])
            is_named = None if quotes is None else bool(quotes)
            is_detected = (case.hadm_id, label.seq_num) in detected
            findings.append(_Finding(case.subject_id, label.is_principal, is_named, is_detected))
    return Summary(
        model=str(manifest.conditions["model"]),
        evidence=view,
        seed=pool.request.seed,
        charts=len(outcomes),
        **completion(outcomes),
        problem=next((one.detail for one in outcomes if one.detail), None),
        labels=_rates(findings),
        principal=_rates([one for one in findings if one.is_principal]),
        discarded_quotes=discarded,
        new_clues=len(names.added),
        names_file=names.write(),
        names_kept_from=names.in_use,
        usage=total_usage(outcomes, manifest.prices),
        logs=workspace.readings / manifest.tag,
    )


def _detected(workspace: Workspace, view: EvidenceView) -> set[tuple[int, int]]:
    # By seq_num, since a label without a code has a key in these marts that its episode lacks.
    query = """select distinct hadm_id, labels.seq_num
               from audit.audit_residuals inner join answer_key.labels using (hadm_id, icd_code)
               where stage = 'served' and (? = 'full' or exposure = 'admission')"""
    with open_warehouse(workspace.database) as connection:
        return set(connection.execute(query, [view]).fetchall())


def _rates(findings: Sequence[_Finding]) -> Rates:
    read = [one for one in findings if one.is_named is not None]

    def share(hits: list[bool]) -> Share:
        if not hits:
            return Share(count=0, mean=None, interval=None)
        (found,) = estimate([one.patient for one in read], [[hit] for hit in hits])
        return Share(count=sum(hits), **dict(found))

    named, detected = [bool(one.is_named) for one in read], [one.is_detected for one in read]
    return Rates(
        read=len(read),
        unread=len(findings) - len(read),
        named=share(named),
        detected=share(detected),
    )
