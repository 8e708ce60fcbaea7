"""Streams rows into gzipped CSV files with MIMIC-IV 2.2's columns, never over real data.

A marker file beside the tables vouches, by hash, that they were generated.
"""

import gzip
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.writing import draft_path, opener, replacing

Row = tuple[object, ...]

_NOTE_COLUMNS = "note_id,subject_id,hadm_id,note_type,note_seq,charttime,storetime,text"
_SIGN_COLUMNS = "temperature,heartrate,resprate,o2sat,sbp,dbp"
HEADERS = {
    "hosp": {
        "patients": "subject_id,gender,anchor_age,anchor_year,anchor_year_group,dod",
        "admissions": "subject_id,hadm_id,admittime,dischtime,deathtime,admission_type,"
        "admit_provider_id,admission_location,discharge_location,insurance,language,"
        "marital_status,race,edregtime,edouttime,hospital_expire_flag",
        "diagnoses_icd": "subject_id,hadm_id,seq_num,icd_code,icd_version",
        "d_icd_diagnoses": "icd_code,icd_version,long_title",
        "procedures_icd": "subject_id,hadm_id,seq_num,chartdate,icd_code,icd_version",
        "d_icd_procedures": "icd_code,icd_version,long_title",
        "hcpcsevents": "subject_id,hadm_id,chartdate,hcpcs_cd,seq_num,short_description",
        "d_hcpcs": "code,category,long_description,short_description",
        "microbiologyevents": "microevent_id,subject_id,hadm_id,micro_specimen_id,"
        "order_provider_id,chartdate,charttime,spec_itemid,spec_type_desc,test_seq,storedate,"
        "storetime,test_itemid,test_name,org_itemid,org_name,isolate_num,quantity,ab_itemid,"
        "ab_name,dilution_text,dilution_comparison,dilution_value,interpretation,comments",
        "omr": "subject_id,chartdate,seq_num,result_name,result_value",
        "labevents": "labevent_id,subject_id,hadm_id,specimen_id,itemid,order_provider_id,"
        "charttime,storetime,value,valuenum,valueuom,ref_range_lower,ref_range_upper,flag,"
        "priority,comments",
        "d_labitems": "itemid,label,fluid,category",
    },
    "ed": {
        "edstays": "subject_id,hadm_id,stay_id,intime,outtime,gender,race,arrival_transport,"
        "disposition",
        "triage": f"subject_id,stay_id,{_SIGN_COLUMNS},pain,acuity,chiefcomplaint",
        "vitalsign": f"subject_id,stay_id,charttime,{_SIGN_COLUMNS},rhythm,pain",
        "medrecon": "subject_id,stay_id,charttime,name,gsn,ndc,etc_rn,etccode,etcdescription",
    },
    "note": {
        "discharge": _NOTE_COLUMNS,
        "radiology": _NOTE_COLUMNS,
        "radiology_detail": "note_id,subject_id,field_name,field_value,field_ordinal",
    },
}
_TABLE_SUFFIXES = (".csv", ".csv.gz", ".tsv", ".tsv.gz", ".parquet")
_BATCH_CHARACTERS = 1 << 21
MARKER = "SYNTHETIC.txt"
ALL_INVENTED = "Every patient is invented."


def csv_line(row: Row) -> str:
    # The csv module copies text character by character, several times slower than this.
    return ",".join(
        [
            ""
            if cell is None
            else str(cell)
            if not isinstance(cell, str)
            else '"' + cell.replace('"', '""') + '"'
            if "," in cell or "\n" in cell or '"' in cell
            else cell
            for cell in row
        ]
    )


class Table:
    """One table, written under a hidden name until it is whole."""

    def __init__(self, path: Path, header: str, compressor: ThreadPoolExecutor) -> None:
        self.path = path
        self.draft = draft_path(path)
        self.rows = 0
        self._file = open(self.draft, "wb", opener=opener)  # noqa: SIM115
        # Without a name or a time in the gzip header, equal rows give equal bytes.
        self._gzip = gzip.GzipFile("", "wb", compresslevel=1, fileobj=self._file, mtime=0)
        self._compressor = compressor
        self._compressing: Future[int] | None = None
        self._lines = [header]
        self._characters = 0

    def add(self, row: Row) -> None:
        self.add_lines([csv_line(row)])

    def add_lines(self, lines: list[str]) -> None:
        if self._characters > _BATCH_CHARACTERS:
            self._flush()
        self._lines += lines
        self._characters += sum(map(len, lines))
        self.rows += len(lines)

    def finish(self) -> None:
        self._flush()
        self._wait()
        self._gzip.close()
        self._file.close()

    def discard_draft(self) -> None:
        # After a failure such as a full disk, closing fails too, and would hide the first error.
        for step in (self._wait, self._gzip.close, self._file.close):
            with suppress(OSError):
                step()
        self.draft.unlink(missing_ok=True)

    def _flush(self) -> None:
        batch = ("\n".join(self._lines) + "\n").encode()
        self._lines, self._characters = [], 0
        self._wait()
        self._compressing = self._compressor.submit(self._gzip.write, batch)

    def _wait(self) -> None:
        if self._compressing:
            self._compressing.result()


@contextmanager
def writing(to: Path, notices: Mapping[str, str]) -> Iterator[dict[str, Table]]:
    """The tables of each folder named in `notices`, which also gives the folder's marker text."""
    try:
        for name in notices:
            _refuse_foreign_tables(to / name)
        with ThreadPoolExecutor(1) as compressor, ExitStack() as drafts:
            tables: dict[str, Table] = {}
            for name, notice in notices.items():
                if not (to / name / MARKER).exists():
                    write_marker(to / name, notice, [])
                for table, header in HEADERS[name].items():
                    tables[table] = Table(to / name / f"{table}.csv.gz", header, compressor)
                    drafts.callback(tables[table].discard_draft)
            yield tables
            for finished in tables.values():
                finished.finish()
            for name, notice in notices.items():
                _publish(to / name, notice, [tables[table] for table in HEADERS[name]])
    except OSError as error:
        raise GreenwhiteError(f"Cannot write to {to}: {error.strerror or error}.") from error


def _refuse_foreign_tables(folder: Path) -> None:
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        if path.name.lower().endswith(_TABLE_SUFFIXES) and not is_synthetic(path):
            why = (
                f"its {MARKER} does not list that file as it is now"
                if (folder / MARKER).exists()
                else f"has no {MARKER}"
            )
            raise GreenwhiteError(
                f"{folder} holds {path.name} and {why}, so it may be real MIMIC data. "
                "Nothing was written. Choose another folder, or move the file away."
            )


def _publish(folder: Path, notice: str, tables: list[Table]) -> None:
    hashes = [(table.path.name, sha256(table.draft)) for table in tables]
    # In this order, an interruption never leaves a table that the marker does not list.
    for table in tables:
        table.path.unlink(missing_ok=True)
    write_marker(folder, notice, hashes)
    for table in tables:
        table.draft.replace(table.path)


def is_synthetic(table: Path) -> bool:
    """Whether the marker beside `table` lists it with the hash that it has now."""
    try:
        listed = _listed(table.parent).get(table.name)
        return listed is not None and listed == sha256(table)
    except OSError:
        return False


def is_derived(table: Path) -> bool:
    """Whether the marker beside `table` says that it repeats facts of existing admissions."""
    try:
        return ALL_INVENTED.encode() not in table.with_name(MARKER).read_bytes()
    except OSError:
        return False


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def write_marker(folder: Path, notice: str, hashes: Iterable[tuple[str, str]]) -> None:
    """`hashes` pairs each file name with its hash; they are written as sha256sum writes them."""
    with replacing(folder / MARKER) as stream:
        stream.write(f"{notice}\n\n")
        stream.writelines(f"{digest}  {name}\n" for name, digest in hashes)


def _listed(folder: Path) -> dict[str, str]:
    lines = (folder / MARKER).read_text(encoding="utf-8", errors="replace").splitlines()
    return {line[66:]: line[:64] for line in lines if line[64:66] == "  "}
