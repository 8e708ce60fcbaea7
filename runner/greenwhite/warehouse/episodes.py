"""Reads episodes from the episode views, a batch at a time so that a whole cohort streams."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import duckdb

from greenwhite.episode import EVIDENCE, EvidenceView, MimicEpisode, Outline
from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.warehouse.cohort import Facts, facts_of
from greenwhite.warehouse.connection import Connection, Row, rows
from greenwhite.warehouse.provenance import read_provenance

_BATCH = 1024


def richest_first(connection: Connection) -> list[int]:
    """The user's own cases keep their file's order."""
    order = "position" if read_provenance(connection).collection else "evidence_score desc, hadm_id"
    query = f"select list(hadm_id order by {order}) from answer_key.cases"
    return list(connection.sql(query).fetchall()[0][0] or ())


def case_ids(connection: Connection) -> dict[int, str]:
    """What the user calls each of their own cases. Empty for MIMIC."""
    if not read_provenance(connection).collection:
        return {}
    return dict(connection.sql("select hadm_id, case_id from answer_key.cases").fetchall())


def read_episodes(
    connection: Connection, hadm_ids: Sequence[int], evidence: EvidenceView
) -> Iterator[MimicEpisode]:
    shared = {"evidence": evidence, **read_provenance(connection).model_dump(exclude={"cohort"})}
    # A replay episode of MIMIC is stored exactly as it always was.
    shared["open_data"] &= shared["task"] == "workup" or bool(shared["collection"])
    case_view, chart_views = _stored_views(connection) or _views_from_files(connection)
    for start in range(0, len(hadm_ids), _BATCH):
        batch = hadm_ids[start : start + _BATCH]
        cases = _fields(connection, [case_view], batch, evidence)
        charts = _fields(connection, chart_views, batch, evidence)
        for hadm_id in batch:
            yield MimicEpisode.model_validate(
                {"hadm_id": hadm_id, **shared, **cases.pop(hadm_id), "chart": charts.pop(hadm_id)}
            )


def read_facts(connection: Connection, evidence: EvidenceView, outlines: bool) -> dict[int, Facts]:
    """Of every case, without reading the charts out. `outlines` takes a pass over the evidence."""
    if read_provenance(connection).collection:
        episodes = read_episodes(connection, richest_first(connection), evidence)
        return {episode.hadm_id: facts_of(episode) for episode in episodes}
    case_view, chart_views = _stored_views(connection) or _views_from_files(connection)
    views = {name: v for v in chart_views for name in connection.sql(f"from {v} limit 0").columns}

    def read(view: str, columns: str, condition: str = "true") -> list[Any]:
        query = f"select {columns} from {view} where evidence_view = ? and {condition}"
        return connection.execute(query, [evidence]).fetchall()

    profiles = dict(read(views["profile"], "hadm_id, profile"))
    has: dict[int, list[str]] = defaultdict(list)
    told = dict(read(views["sections"], "hadm_id, sections['chief_complaint']") if outlines else ())
    for name in EVIDENCE.keys() & views.keys() if outlines else ():
        size = "cardinality" if name == "sections" else "len"
        for (hadm_id,) in read(views[name], "hadm_id", f"{size}({name}) > 0"):
            has[hadm_id].append(EVIDENCE[name])
    codes = "[x.icd_code for x in labels if x.is_principal][1], [x.icd_code for x in labels]"
    facts = {}
    for hadm_id, subject_id, principal, labels in read(case_view, f"hadm_id, subject_id, {codes}"):
        complaint = profiles[hadm_id].get("complaint") or told.get(hadm_id)
        outline = Outline(complaint=complaint, has=sorted(has[hadm_id])) if outlines else None
        facts[hadm_id] = Facts(hadm_id, subject_id, profiles[hadm_id], principal, labels, outline)
    return facts


def _fields(
    connection: Connection, views: list[str], hadm_ids: Sequence[int], evidence: EvidenceView
) -> dict[int, Row]:
    # DuckDB pushes a list of literals down through a view's aggregates to its tables.
    chosen = ", ".join(f"{hadm_id:d}" for hadm_id in hadm_ids)
    found: dict[int, Row] = defaultdict(dict)
    for view in views:
        query = f"""select * exclude (evidence_view) from {view}
                    where evidence_view = ? and hadm_id in ({chosen})"""
        for row in rows(connection, query, evidence):
            found[row.pop("hadm_id")].update(row)
    return found


def _stored_views(connection: Connection) -> tuple[str, list[str]] | None:
    query = """select table_name from information_schema.tables
               where table_schema = 'episode' and starts_with(table_name, 'episode_')"""
    views = [f'episode."{name}"' for (name,) in connection.sql(query).fetchall()]
    return ("answer_key.episode_case", views) if views else None


def _views_from_files(connection: Connection) -> tuple[str, list[str]]:
    """Version 0.1.0 built the marts but no views, so there the views' SQL is run as subqueries."""
    from jinja2 import Template

    marts = PROJECT_DIR / "warehouse" / "models" / "marts"
    macros = (PROJECT_DIR / "warehouse" / "macros" / "episode_views.sql").read_text("utf-8")

    def subquery(schema: str, sql: str) -> str:
        def ref(model: str) -> str:
            relation = f"{schema}.{model}"
            return (
                f"(select *, false as is_given from {relation})" if model == "labels" else relation
            )

        dbt = {"ref": ref, "config": lambda **_: "", "is_workup": lambda: False}
        dbt["has_own_cases"] = lambda: False
        return f"({Template(macros + sql).render(dbt)})"

    views = []
    for path in sorted(marts.glob("episode/*.sql")):
        view = subquery("chart", path.read_text("utf-8"))
        # A kind of evidence that came later has no mart there.
        with suppress(duckdb.CatalogException):
            connection.execute(f"describe select * from {view}")
            views.append(view)
    return subquery("answer_key", (marts / "answer_key/episode_case.sql").read_text("utf-8")), views
