"""Reads episodes from the marts, a batch at a time so that a whole cohort streams."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from greenwhite.episode import EvidenceView, MimicEpisode
from greenwhite.warehouse.connection import Connection, Row, rows
from greenwhite.warehouse.provenance import read_provenance

_BATCH = 256

# Each query lists its rows in the order they are served, with no ties, so that the same input
# gives the same bytes. $1 is the list of admissions and $2 the evidence view.
_CHOSEN = "hadm_id in (select unnest($1))"
_IN_VIEW = f"{_CHOSEN} and ($2 = 'full' or exposure = 'admission')"
_QUERIES = {
    "case": f"""
        select hadm_id, subject_id, evidence_score,
            if($2 = 'full', principal_recognisable_full, principal_recognisable_admission)
                as principal_recognisable
        from answer_key.cases where {_CHOSEN}""",
    "labels": f"""
        select hadm_id, icd_code, long_title as title, seq_num, is_scored, is_principal
        from answer_key.labels where {_CHOSEN} order by seq_num, icd_code""",
    "profile": f"select * exclude (subject_id) from chart.chart_profiles where {_CHOSEN}",
    "sections": f"""
        select hadm_id, note_id, section, string_agg(text, e'\\n\\n' order by part) as text
        from chart.chart_note_sections where {_IN_VIEW} group by all order by min(part)""",
    "radiology": f"""
        select hadm_id, note_id, strftime(charttime, '%Y-%m-%d %H:%M') as charttime, exam_name,
            linked_by, text
        from chart.chart_radiology_reports inner join (
            select note_id, string_agg(text, e'\\n\\n' order by part) as text
            from chart.chart_radiology_sections where {_IN_VIEW} group by note_id
        ) using (note_id)
        order by charttime, note_id""",
    "microbiology": f"""
        select hadm_id,
            coalesce(strftime(charttime, '%Y-%m-%d %H:%M'), chartdate::varchar) as collected,
            micro_specimen_id as specimen_id, spec_type_desc as specimen, linked_by,
            test_seq, test_name as test, isolate_num, org_name as organism,
            ab_name as antibiotic, dilution_text as dilution, interpretation, comments
        from chart.chart_microbiology where {_IN_VIEW} order by all""",
    "measurements": f"""
        select hadm_id, chartdate::varchar as date, days_from_admission, result_name as name,
            result_value as value, measurements_on_record
        from chart.chart_measurements where {_CHOSEN} and evidence_view = $2
        order by chartdate, entry_number""",
    "procedures": f"""
        select hadm_id, chartdate::varchar as date, code_system, title
        from chart.chart_procedures where {_IN_VIEW} order by entry_number""",
}


def richest_first(connection: Connection) -> list[int]:
    query = "select list(hadm_id order by evidence_score desc, hadm_id) from answer_key.cases"
    return list(connection.sql(query).fetchall()[0][0] or ())


def read_episodes(
    connection: Connection, hadm_ids: Sequence[int], evidence: EvidenceView
) -> Iterator[MimicEpisode]:
    shared = {"evidence": evidence, **read_provenance(connection).model_dump()}
    for start in range(0, len(hadm_ids), _BATCH):
        batch = list(hadm_ids[start : start + _BATCH])
        found: dict[int, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for name, query in _QUERIES.items():
            for row in rows(connection, query, batch, *([evidence] if "$2" in query else [])):
                found[row.pop("hadm_id")][name].append(row)
        for hadm_id in batch:
            marts = found.pop(hadm_id)
            case = {"hadm_id": hadm_id, **marts["case"][0], **shared}
            yield MimicEpisode.model_validate(
                {**case, "chart": _chart(marts), "labels": marts["labels"]}
            )


def _chart(marts: dict[str, list[Row]]) -> dict[str, Any]:
    on_record = [row.pop("measurements_on_record") for row in marts["measurements"]]
    return {
        "profile": marts["profile"][0],
        "note_id": next((row["note_id"] for row in marts["sections"]), None),
        "sections": {row["section"]: row["text"] for row in marts["sections"]},
        "radiology": marts["radiology"],
        "microbiology": list(_specimens(marts["microbiology"])),
        "measurements": marts["measurements"],
        "measurements_on_record": max(on_record, default=0),
        "procedures": marts["procedures"],
    }


def _specimens(results: list[Row]) -> Iterator[Row]:
    fields = ("specimen_id", "specimen", "collected", "linked_by")
    isolate = itemgetter("test_seq", "test", "isolate_num", "organism")
    for specimen, its_rows in groupby(results, itemgetter(*fields)):
        isolates = [_isolate(list(group)) for _, group in groupby(its_rows, isolate)]
        yield {**dict(zip(fields, specimen, strict=True)), "results": isolates}


def _isolate(results: list[Row]) -> Row:
    # MIMIC repeats a test's comment on every antibiotic's row, and blanks some to `___`.
    comments = dict.fromkeys(r["comments"] for r in results if (r["comments"] or "").strip("_. "))
    fields = ("antibiotic", "dilution", "interpretation")
    return {
        "test": results[0]["test"],
        "organism": results[0]["organism"],
        "comments": "\n".join(comments) or None,
        "sensitivities": [{f: row[f] for f in fields} for row in results if row["antibiotic"]],
    }
