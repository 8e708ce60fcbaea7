"""A table gives the same rows however it was saved, or is refused by name."""

import gzip
from datetime import datetime

import duckdb
import pandas as pd
import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.sources.tables import table_specs
from greenwhite.synthetic import write_dataset
from warehouse import resaved
from warehouse.staging_sql import Staging

OMR = "subject_id,chartdate,seq_num,result_name,result_value\n"
WEIGHT = "1,2150-03-01,1,Weight,150\n"
# More rows than are inspected beforehand, so that DuckDB is the first to meet what follows.
LONG_OMR = OMR + WEIGHT * 3000
RADIOLOGY = "note_id,subject_id,hadm_id,charttime,text\n"


@pytest.fixture
def staging(tmp_path):
    (tmp_path / "patients.csv").write_text(
        "subject_id,gender,anchor_age,anchor_year\n1,F,60,2148\n2,M,60,2198\n"
    )
    return Staging(tmp_path, tmp_path / "copies")


@pytest.fixture
def load(staging, tmp_path):
    def load(table, content, columns="*", suffix=".csv"):
        content = content.encode() if isinstance(content, str) else content
        (tmp_path / f"{table}{suffix}").write_bytes(content)
        return staging.rows(table, columns)

    return load


@pytest.fixture
def times(load):
    def times(*written, patient=1):
        rows = "".join(f'r{n},{patient},1,"{time}",x\n' for n, time in enumerate(written))
        return [time for _, time in load("radiology", RADIOLOGY + rows, "note_id, charttime")]

    return times


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    write_dataset(folder, 25, seed=1)
    staging = Staging(folder, folder / "copies")
    tables = [spec.name for spec in table_specs().values() if not spec.task]
    return folder, {table: staging.rows(table) for table in tables}


def test_clean_files_are_scanned_in_place(clean):
    assert all(clean[1].values())
    assert not (clean[0] / "copies").exists()


@pytest.mark.parametrize("save", resaved.SAVERS)
def test_a_table_saved_again_gives_the_same_rows(clean, tmp_path, save):
    for path in clean[0].glob("*/*.gz"):
        save(path, tmp_path)
    staging = Staging(tmp_path, tmp_path / "copies")
    for table in ("admissions", "hcpcsevents", "microbiologyevents", "omr", "radiology"):
        assert staging.rows(table) == clean[1][table]


@pytest.mark.parametrize(
    "written",
    [
        "2150-03-14T13:05:00Z",
        "2150-03-14 13:05:00.000-04:56:02",
        "2150-03-14 13:05:00 UTC",
        "2150-03-14 13:05",
        "2150-03-14 01:05 PM",
        "2150/3/14 1:05 p.m.",
        "3/14/2150 1:05:00 PM",
        "14/03/2150 13:05",
        "14.3.2150 13:05",
        "14-Mar-50 13:05",
        "3/14/50 13:05",
        "14MAR2150:13:05:00",
        "Saturday, March 14th, 2150 1:05 pm",
        "14/03/2150 13:05:00 EST",
        "Sat Mar 14 13:05:00 2150 CEST",
        "21500314 13:05",
        "91385.54514",
        "91385,5451",
    ],
)
def test_a_time_is_read_in_any_spelling(times, written):
    assert times(written) == [datetime(2150, 3, 14, 13, 5)]


def test_twelve_o_clock_is_midnight_or_noon(times):
    assert [time.hour for time in times("3/14/2150 12:05 AM", "3/14/2150 12:05 PM")] == [0, 12]


def test_one_date_anywhere_in_the_file_settles_day_and_month(times):
    assert times("03/04/2150", "13/04/2150")[0] == datetime(2150, 4, 3)
    assert times("03/04/2150", "04/13/2150")[0] == datetime(2150, 3, 4)
    assert times("04/04/2150") == [datetime(2150, 4, 4)]


def test_a_filter_cannot_hide_the_date_that_contradicts_the_others(staging, tmp_path):
    rows = "r1,1,1,04/13/2150,x\nr2,1,1,03/04/2150,x\nr3,1,1,13/04/2150,x\n"
    (tmp_path / "radiology.csv").write_text(RADIOLOGY + rows)
    with pytest.raises(duckdb.Error, match=r"line 4, column charttime.*not a date, month first"):
        duckdb.sql(f"from ({staging.sql('radiology')}) where note_id = 'r2'").fetchall()


def test_a_century_comes_from_the_patient(times):
    assert [time.year for time in times("12/31/99", "1/1/01", patient=2)] == [2199, 2201]
    with pytest.raises(GreenwhiteError, match="no anchor_year"):
        times("12/31/99", patient=3)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (["03/04/2150", "05/06/2150"], "may be day first or month first"),
        (["13/04/2150", "04/13/2150"], "is not a date, day first"),
        (["2150-02-30"], "is not a date"),
        (["infinity"], "is not a date"),
        (["05:00.0"], "is not a date"),
        (["2150-03-14 13:05 PM"], "impossible time"),
        (["65816"], "is not an Excel date"),
    ],
)
def test_a_doubtful_date_is_refused_by_file_and_column(times, written, cause):
    with pytest.raises(
        GreenwhiteError, match=rf"radiology\.csv, line \d, column charttime.*{cause}"
    ):
        times(*written)


@pytest.mark.parametrize(
    "written",
    [
        "20000000.0",
        " 20000000",
        '"20,000,000"',
        "20 000 000.0000",
        '"20000000,0"',
        "2.0E7",
        "2e+07",
    ],
)
def test_an_id_is_read_in_any_exact_spelling(load, written):
    rows = f"19999999,2150-03-01,1,a,b\n{written},2150-03-01,1,a,b\n"
    assert load("omr", OMR + rows, "subject_id") == [(19999999,), (20000000,)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1.5,2150-03-01,1,Secret,1\n", 'subject_id: "1.5" is not a whole number'),
        ("0x10,2150-03-01,1,Secret,1\n", "subject_id: the text there is not a whole number"),
        ("2.0E+07,2150-03-01,1,Secret,1\n", "has lost digits"),
        ("2.259585e+07,2150-03-01,1,Secret,1\n", "has lost digits"),
        ("1,03/04/2150,1,Secret,1\n", "may be day first"),
        ("1,Secret,1,a,b\n", "chartdate: the text there is not a date"),
        ("1,2150-03-01,1,Secret\n", "has 4 values"),
        ("1,2150-03-01,1,Secret,a,b\n", "has 6 values"),
        ('1,2150-03-01,1,a,"Secret\nSecret\n', "quote"),
        (f'1,2150-03-01,1,a,"Secret\n{WEIGHT}1,2150-03-01,1,Height,70"\n', "quote"),
        ("\0" * 99, "is not text"),
        (f"1,2150-03-01,1,Secret,{'x' * 2_100_000}\n", "limit of 2,000,000 characters"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_row_far_down_is_refused_by_line_without_its_text(load, row, cause):
    with pytest.raises(GreenwhiteError, match=rf"omr\.csv\.gz, line 3002\b.*{cause}") as refusal:
        load("omr", gzip.compress((LONG_OMR + row + WEIGHT).encode()), suffix=".csv.gz")
    assert "Secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "row",
    [
        b"2,2150-03-01,1,Temp \xb0F,98\n",
        "2,2150-03-01,1,Temp °F,98\r\n".encode(),
        " \n2,2150-03-01,1,Temp °F,98\n,,,,\n".encode(),
        f"{OMR}2,2150-03-01,1,Temp °F,98\n(3001 rows)\n".encode(),
    ],
    ids=["Windows-1252", "mixed line endings", "blank rows", "second header and psql's footer"],
)
def test_an_oddity_far_down_loses_no_row(load, row):
    names = load("omr", gzip.compress(LONG_OMR.encode() + row), "result_name", ".csv.gz")
    assert names == [("Temp °F",)] + [("Weight",)] * 3000


def test_a_gzip_of_several_members_is_read_whole_and_refused_wherever_it_is_cut(load):
    first, second = gzip.compress(LONG_OMR.encode()), gzip.compress(WEIGHT.encode() * 3000)
    whole = first + second
    assert len(load("omr", whole, suffix=".csv.gz")) == 6000
    for cut in (5, 30, *(len(first) + n for n in (-9, -1, 1, 5, 40)), len(whole) - 8, -1):
        with pytest.raises(GreenwhiteError, match=r"omr\.csv\.gz is cut off"):
            load("omr", whole[:cut], suffix=".csv.gz")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n<!DOCTYPE html><title>Log in</title>", "web page"),
        (gzip.compress(b"<!-- a --><html lang=en>"), "web page"),
        (b"", "is empty"),
        (b"PK\x03\x04\0", "zip archive"),
        (b"PAR1 and no more", "cut off"),
        (OMR.replace("chartdate", "day").encode(), "has no column chartdate"),
        (f"{OMR[:-1]},Seq Num".encode(), "two columns named seq_num"),
        (OMR[:-1].encode() + b",x" * 1000, "limit of 1,000 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_table_is_refused_by_name(load, content, cause):
    with pytest.raises(GreenwhiteError, match=rf"omr\.csv\.gz.*{cause}"):
        load("omr", content, suffix=".csv.gz")


def test_an_oversized_file_is_refused_unread(staging, tmp_path):
    with (tmp_path / "omr.csv").open("wb") as sparse:
        sparse.truncate(33 * 10**9)
    assert "limit of 32 GB" in staging.source("omr").problem


def test_parquet_damaged_far_down_is_refused_by_name(staging, tmp_path):
    rows = [[n, "2150-03-01", 1, "a", str(n)] for n in range(9000)]
    path = tmp_path / "omr.parquet"
    pd.DataFrame(rows, columns=OMR.strip().split(",")).to_parquet(path, row_group_size=3000)
    whole = path.read_bytes()
    path.write_bytes(whole[:-30_000] + b"\xff" * 20_000 + whole[-10_000:])
    with pytest.raises(GreenwhiteError, match=r"omr\.parquet is cut off"):
        staging.rows("omr")


def test_an_id_in_a_small_float_is_refused(staging, tmp_path):
    frame = pd.DataFrame([[22595853, "2150-03-01", 1, "a", "b"]], columns=OMR.strip().split(","))
    frame.astype({"subject_id": "float32"}).to_parquet(tmp_path / "omr.parquet")
    assert "column subject_id: a 32-bit float" in staging.source("omr").problem


def test_na_is_a_value_where_nulls_are_empty_or_cannot_occur(load):
    header = "code,long_description,short_description\n"
    assert load("d_hcpcs", header + "A,NA,NULL\nB,,x\n") == [("A", "NA", None), ("B", None, "x")]
    assert load("omr", OMR + "1,2150-03-01,NA,eGFR,NA\n", "seq_num, result_value") == [(None, "NA")]


def test_a_note_cut_by_excel_is_remarked_on(load, staging):
    for lengths, remarks in (((32_767, 9), 1), ((32_767, 40_000), 0)):
        rows = "".join(f"r{n},1,1,2150-03-01,{'x' * n}\n" for n in lengths)
        load("radiology", (RADIOLOGY + rows).replace("\n", "\r\n"))
        assert sum("Excel cell" in text for text in staging.source("radiology").remarks) == remarks


@pytest.fixture
def procedure_title(load, staging):
    def title(billed, dictionary, version=10, admission_version=10):
        header = "subject_id,hadm_id,seq_num,chartdate,icd_code,icd_version\n"
        load("diagnoses_icd", f"{header}1,1,1,,A00,{admission_version}\n")
        entries = "".join(f"{code},{version},Title {n}\n" for n, code in enumerate(dictionary, 1))
        titles = load("d_icd_procedures", f"icd_code,icd_version,long_title\n{entries}")
        row = f"1,1,1,2150-03-01,{billed},{version}\n"
        ((code,),) = load("procedures_icd", header + row, "icd_code")
        return [title for listed, _, title in titles if listed == code]

    return title


@pytest.mark.parametrize(
    ("billed", "listed"),
    [
        ("16070", "0016070"),
        ("16070.0", "0016070"),
        ("0016070", "16070"),
        ("4.10E+94", "041E093"),
        ("041E093", "4.10E+94"),
        ("4.1e+94", "4.10E+94"),
        ("5E10", "005E010"),
    ],
)
def test_a_pcs_code_turned_into_a_number_finds_its_own_title(procedure_title, billed, listed):
    assert procedure_title(billed, [listed, "0160700", "041E094"]) == ["Title 1"]


@pytest.mark.parametrize(
    ("billed", "dictionary", "version"),
    [
        ("331", ["0331", "331"], 9),
        ("0331", ["331", "331", "40"], 9),
        ("1.00E+12", ["001E012", "010E011"], 10),
        ("1.23E+45", ["041E093"], 10),
    ],
)
def test_a_code_that_could_be_another_is_refused(procedure_title, billed, dictionary, version):
    with pytest.raises(GreenwhiteError, match=r"procedures_icd\.csv, column icd_code.*as numbers"):
        procedure_title(billed, dictionary, version)


def test_icd9_codes_pass_if_intact_or_never_served(procedure_title):
    assert procedure_title("03.31", ["0331", "331"], 9) == ["Title 1"]
    assert procedure_title("40", ["0040"], 9, admission_version=9) == []
