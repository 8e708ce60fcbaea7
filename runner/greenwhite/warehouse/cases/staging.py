"""Turns a file of cases, of any layout, into the Parquet file that dbt reads."""

import hashlib
import json
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from greenwhite.episode import Record
from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import rule_files
from greenwhite.files.progress import Progress, silent
from greenwhite.files.selection import listing
from greenwhite.files.text import require_regular
from greenwhite.files.writing import drafting, replacing
from greenwhite.protocol import Task
from greenwhite.warehouse.build_settings import CaseSource
from greenwhite.warehouse.cases.case import OwnCase
from greenwhite.warehouse.cases.code_table import CodeTable, read_corrections, words_key
from greenwhite.warehouse.cases.diagnoses import Coder
from greenwhite.warehouse.cases.published import (
    Collection,
    codiesp_files,
    codiesp_rows,
    collection_with,
    fields_of,
)
from greenwhite.warehouse.cases.rows import NoHeader, Row, read_rows
from greenwhite.warehouse.cases.table import Columns, Table
from greenwhite.warehouse.label_keys import label_key

MOST_CASES = 200_000
_LONGEST_ID = 200
_PACKAGE = Path(__file__).resolve().parents[2]


class StagedCases(Record):
    """`state` changes with the file, the corrections, the rules or the code that reads them."""

    source: Path
    copy_path: Path
    state: str
    collection: str
    is_known: bool
    has_principal: bool
    columns: dict[str, str | None]
    warnings: list[str]


def usual_task(source: CaseSource) -> Task:
    """A work-up, for a collection whose tests have names by which to order them."""
    collection, _ = _open(source, Columns(source.columns), lambda _warning: None)
    return collection.task if collection else "replay"


def stage_cases(
    source: CaseSource, names: Path | None, copies: Path, progress: Progress = silent
) -> StagedCases:
    corrections = read_corrections(source.codes)
    state = _state(source, names, corrections)
    record = copies / f"cases.{state[:24]}.json"
    copy = record.with_suffix(".parquet")
    if record.exists() and copy.exists():
        return StagedCases.model_validate_json(record.read_bytes()).model_copy(
            update={"copy_path": copy}
        )
    warnings: list[str] = []
    coder, columns = Coder(names), Columns(source.columns)
    collection, rows = _open(source, columns, warnings.append)
    table, codes = Table(source.path, columns, coder), CodeTable(source.codes, corrections, coder)
    if collection:
        cases = [collection.read(fields_of(row), row.place, coder) for row in rows]
    else:
        cases = list(table.cases(rows, warnings.append))
    name = collection.name if collection else source.path.stem
    staged = StagedCases(
        source=source.path,
        copy_path=copy,
        state=state,
        collection=name,
        is_known=bool(collection),
        has_principal=not collection or collection.has_principal,
        columns=table.places,
        warnings=[*warnings, *_name_cases(source.path, cases)],
    )
    records = []
    for number, case in enumerate(cases, 1):
        records.append(_record(number, case, staged, codes, coder))
        progress("finding codes", number, len(cases))
    for outdated in copies.glob("cases.*"):
        outdated.unlink(missing_ok=True)
    _write(records, copy)
    codes.write()
    with replacing(record) as stream:
        stream.write(staged.model_dump_json())
    return staged


def _open(
    source: CaseSource, columns: Columns, warn: Callable[[str], None]
) -> tuple[Collection | None, Iterator[Row]]:
    path = source.path
    try:
        if code_lists := codiesp_files(path):
            rows: Iterator[Row] = chain.from_iterable(map(codiesp_rows, code_lists))
        else:
            require_regular(path)
            rows = read_rows(path, lambda k: bool(collection_with(k)) or columns.is_header(k), warn)
        first = next(rows, None)
    except OSError as error:
        raise GreenwhiteError(f"Cannot read {path}: {error.strerror}.") from None
    except NoHeader:
        raise GreenwhiteError(
            f"{path} needs a header row with a column diagnosis or icd_codes, beside the cases' "
            "text. If it has another name, place it under case_columns in configs/paths.yaml."
        ) from None
    if first is None:
        raise GreenwhiteError(f"{path} holds no cases.")
    # A user who places one of its columns means a table of their own.
    is_placed = any(map(columns.is_mapped, dict(first.cells)))
    collection = None if is_placed else collection_with(list(fields_of(first)))
    return collection, _limited(chain([first], rows), path)


def _limited(rows: Iterator[Row], path: Path) -> Iterator[Row]:
    filled = (row for row in rows if any(cell not in (None, "") for _, cell in row.cells))
    for number, row in enumerate(filled, 1):
        if number > MOST_CASES:
            raise GreenwhiteError(f"{path} has more than {MOST_CASES:,} cases. Split it.")
        yield row


def _name_cases(path: Path, cases: list[OwnCase]) -> Iterator[str]:
    """Gives each case without an id its number, and yields warnings of those that are no case."""
    if not cases:
        raise GreenwhiteError(f"{path} holds no cases.")
    has_ids = any(case.id for case in cases)
    first_at: dict[str, str] = {}
    for number, case in enumerate(cases, 1):
        case.id = case.id or (f"row {number}" if has_ids else str(number))
        if len(case.id) > _LONGEST_ID or "\n" in case.id:
            raise GreenwhiteError(f"{case.where}: an id is one line of {_LONGEST_ID} characters.")
        if case.id in first_at:
            raise GreenwhiteError(
                f"{case.where}: the id '{case.id}' is also that of {first_at[case.id]}."
            )
        first_at[case.id] = case.where.removeprefix(f"{path}, ")
    for what, lacking in (
        ("diagnosis", [case.id for case in cases if not case.diagnoses]),
        ("text", [case.id for case in cases if not any(part.text for part in case.parts)]),
    ):
        if lacking:
            yield f"Left out for having no {what}: {listing(lacking)}."


def _record(
    number: int, case: OwnCase, staged: StagedCases, codes: CodeTable, coder: Coder
) -> dict[str, Any]:
    parts = [part._asdict() for part in case.parts if part.text]
    # Runs are paired by hadm_id, so two files that both count from 1 must not share one.
    hadm_id = _number(case.id, sorted(part.text for part in case.parts))
    labels: list[dict[str, Any]] = []
    said: set[str] = set()
    for words, code in case.diagnoses:
        if words_key(words or code or "") in said:
            continue
        code = code or codes.choose(words or "")
        said.update(words_key(one) for one in (words, code) if one)
        near = () if code or not words else coder.near_codes(words)
        labels.append(
            {
                "label_key": label_key(code, words, near),
                "title": words or coder.title(code or ""),
                "is_principal": staged.has_principal and not labels,
            }
        )
    return {
        "position": number,
        "case_id": case.id,
        "hadm_id": hadm_id,
        "subject_id": _number("patient", case.patient) if case.patient else hadm_id,
        "age": case.age,
        "sex": case.sex,
        "parts": parts,
        "diagnoses": labels,
    }


def _number(*values: object) -> int:
    """Below 2**53, which JavaScript holds exactly."""
    return int(hashlib.sha256(json.dumps(values).encode()).hexdigest()[:13], 16)


def _write(records: list[dict[str, Any]], copy: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    text, number = pa.string(), pa.int64()
    part = dict.fromkeys(["place", "text", "name"], text)
    label = {"label_key": text, "title": text, "is_principal": pa.bool_()}
    schema = dict.fromkeys(["position", "hadm_id", "subject_id", "age"], number)
    schema |= dict.fromkeys(["case_id", "sex"], text)
    schema |= {"parts": pa.list_(pa.struct(part)), "diagnoses": pa.list_(pa.struct(label))}
    with drafting(copy) as stream:
        pq.write_table(pa.Table.from_pylist(records, pa.schema(schema)), stream)


def _state(source: CaseSource, names: Path | None, corrections: dict[str, str]) -> str:
    files = [source.path] if source.path.exists() else []
    for code_list in codiesp_files(source.path):
        files += [code_list, *sorted(code_list.with_name("text_files_en").iterdir())]
    stats = [(str(f), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for f in files for s in [f.stat()]]
    facts = json.dumps([stats, source.columns, corrections], sort_keys=True)
    state = hashlib.sha256(facts.encode())
    groups = ("", "cases", "terminology", "matcher", "orders")
    rules = [path for group in groups for path in rule_files(group).values()]
    folders = ("warehouse/cases", "terminology", "scoring/matcher")
    code = sorted(path for folder in folders for path in (_PACKAGE / folder).rglob("*.py"))
    for path in filter(None, [*rules, names, *code]):
        state.update(path.read_bytes())
    return state.hexdigest()
