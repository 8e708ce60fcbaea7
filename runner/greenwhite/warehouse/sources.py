"""The build's source tables, and clean copies of those that DuckDB cannot read as they are."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from greenwhite import sources
from greenwhite.errors import GreenwhiteError
from greenwhite.files.writing import drafting, replacing
from greenwhite.sources.cells import cell_batches
from greenwhite.sources.finder import find_source
from greenwhite.sources.folders import ed_near
from greenwhite.sources.tables import SourceFile, table_specs
from greenwhite.warehouse.build_settings import BuildSettings

COPIES_FOLDER = "clean_copies"
COPIES_VARIABLE = "GREENWHITE_CLEAN_COPIES"


def find_sources(settings: BuildSettings) -> list[SourceFile]:
    """Every table that the task reads, or one error that names all that is wrong."""
    specs = [spec for spec in table_specs().values() if spec.task in (None, settings.task)]
    found = [_find(spec.name, settings) for spec in specs]
    _refuse_problems(found)
    ed = [source for source in found if source.module == "ed"]
    if ed and not any(source.path for source in ed):
        if settings.ed:
            raise GreenwhiteError(f"{settings.ed} holds no table of MIMIC-IV-ED (see --ed).")
        ed[0].warning = (
            f"MIMIC-IV-ED was not found in or beside {settings.mimic} (see --ed); "
            "triage, vital signs and home medications are unavailable."
        )
    return found


def source_state(source: SourceFile) -> str:
    """Changes when the files do, or the code that reads them."""
    # Hashing gigabytes would cost as much as loading them. The change time catches a file whose
    # modification time was preserved by the copy that replaced it.
    stats = [(str(path), path.stat()) for path in source.files]
    files = [(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path, stat in stats]
    return hashlib.sha256(json.dumps([files, source.positions]).encode() + _reader()).hexdigest()


def readable_source(
    table: str, settings: BuildSettings, copies: Path, *, scan_failed: bool = False
) -> SourceFile:
    """The table as DuckDB can read it: the file itself if possible, or else a copy in `copies`."""
    source = _find(table, settings)
    if source.problem or source.path is None:
        return source
    record = copies / f"{table}.{source_state(source)[:24]}.json"
    copy = record.with_suffix(".parquet")
    if record.exists() and copy.exists():
        source.remarks, source.clean_copy = json.loads(record.read_bytes())["remarks"], copy
        return source
    for outdated in copies.glob(f"{table}.*"):
        outdated.unlink(missing_ok=True)
    if scan_failed or not source.is_plain:
        try:
            _write_copy(source, copy)
        except GreenwhiteError as error:
            source.problem = str(error)
            return source
        with replacing(record) as stream:
            json.dump({"format_version": 1, "remarks": source.remarks}, stream)
        source.clean_copy = copy
    return source


def copy_after_failed_scan(tables: Iterable[str], environment: dict[str, str], to: Path) -> None:
    """Read in Python what DuckDB could not, which either mends a table or says what is wrong."""
    mimic, notes = environment["GREENWHITE_MIMIC"], environment["GREENWHITE_NOTES"]
    ed = Path(environment["GREENWHITE_ED"]) if environment["GREENWHITE_ED"] else None
    settings = BuildSettings(Path(mimic), Path(notes) if notes else None, ed=ed)
    _refuse_problems([readable_source(t, settings, to, scan_failed=True) for t in sorted(tables)])


def _refuse_problems(found: list[SourceFile]) -> None:
    if problems := [source.problem for source in found if source.problem]:
        raise GreenwhiteError("\n".join(dict.fromkeys(problems)))


def _find(table: str, settings: BuildSettings) -> SourceFile:
    spec = table_specs()[table]
    folder = settings.notes if spec.module == "note" else settings.mimic
    if spec.module == "ed" and not settings.cases:
        folder = settings.ed or ed_near(settings.mimic)
    if folder is None or settings.cases:
        return SourceFile(module=spec.module, table=table, positions=dict.fromkeys(spec.columns))
    return find_source(spec, folder)


@cache
def _reader() -> bytes:
    return b"".join(map(Path.read_bytes, sorted(Path(sources.__file__).parent.glob("*.py"))))


def _write_copy(source: SourceFile, copy: Path) -> None:
    import pyarrow.parquet as pq

    batches = cell_batches(source)
    with drafting(copy) as stream, pq.ParquetWriter(stream, batches.schema) as writer:
        for batch in batches:
            writer.write_batch(batch)
