"""Which files a build reads, given the folder that the user names."""

import gzip
import shutil

import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace
from greenwhite.synthetic import write_dataset
from greenwhite.synthetic.existing import read_patients
from greenwhite.warehouse.build_settings import resolve_settings
from greenwhite.warehouse.sources import find_sources, source_state
from invented import greenwhite
from warehouse import resaved
from warehouse.staging_sql import Staging


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    write_dataset(folder, 12, seed=1)
    return folder


@pytest.fixture
def files(clean, tmp_path):
    files = tmp_path / "Zoë's [data]" / "physionet.org" / "files"
    shutil.copytree(clean / "hosp", files / "mimiciv/3.1/hosp")
    shutil.copytree(clean / "note", files / "mimic-iv-note/2.2/note")
    (files / "mimiciv/2.2").mkdir()
    (files / "mimiciv/2.2/index.html").touch()
    return files


def found(mimic, notes=None):
    settings = resolve_settings(Workspace(mimic / "outputs"), mimic=mimic, notes=notes)
    return {source.table: source for source in find_sources(settings)}


@pytest.mark.parametrize(
    "named", ["../..", "..", ".", "mimiciv", "mimiciv/3.1", "mimiciv/3.1/hosp"]
)
def test_any_folder_of_a_download_leads_to_its_tables_and_notes(files, named):
    sources = found(files / named)
    assert sources["omr"].path == files / "mimiciv/3.1/hosp/omr.csv.gz"
    assert sources["discharge"].path == files / "mimic-iv-note/2.2/note/discharge.csv.gz"


@pytest.mark.parametrize(
    ("release", "flag"), [("mimiciv/3.1", "--mimic"), ("mimic-iv-note/2.2", "--notes")]
)
def test_releases_side_by_side_are_listed_and_never_chosen_from(files, release, flag):
    other = shutil.copytree(files / release, (files / release).with_name("2.0"))
    with pytest.raises(GreenwhiteError, match=f"several releases.*{flag}") as refusal:
        found(files)
    assert str(other) in str(refusal.value)
    assert found(files / "mimiciv/3.1", files / "mimic-iv-note/2.2/note")


def test_a_table_is_never_borrowed_from_another_release(files):
    (files / "mimiciv/2.2/hosp").mkdir()
    shutil.move(files / "mimiciv/3.1/hosp/omr.csv.gz", files / "mimiciv/2.2/hosp")
    assert found(files / "mimiciv/3.1")["omr"].path is None


def test_a_link_to_a_release_is_no_second_release(files):
    (files / "mimiciv/3.1.0").symlink_to("3.1")
    assert found(files)["omr"].path.resolve() == files / "mimiciv/3.1/hosp/omr.csv.gz"


def test_a_flat_folder_with_upper_case_names_holds_tables_and_notes(clean, tmp_path):
    for path in clean.glob("*/*.gz"):
        shutil.copy(path, tmp_path / path.name.upper())
    assert all(source.path.name.isupper() for source in found(tmp_path).values())


@pytest.mark.parametrize("version", ["1.0", "2.0", "2.2", "3.1"])
def test_every_version_gives_the_same_rows(clean, tmp_path, version):
    release = tmp_path / "mimiciv" / version
    for table in ("admissions", "patients", "microbiologyevents", "omr"):
        rows = resaved.read(clean / "hosp" / f"{table}.csv.gz")
        kept = [n for n, name in enumerate(rows[0]) if version >= "2.2" or "provider" not in name]
        folder = release / "hosp"
        if version == "1.0":
            rows[0] = [name.replace("race", "ethnicity") for name in rows[0]]
            folder = release / "core" if table in ("admissions", "patients") else folder
        if version == "3.1" and table == "admissions":
            for row in rows[1:]:
                row[rows[0].index("language")] = "Kabuverdianu, Português"
        if (version, table) != ("1.0", "omr"):
            folder.mkdir(parents=True, exist_ok=True)
            resaved.write(folder / f"{table}.csv", [[row[n] for n in kept] for row in rows])
    expected, staged = Staging(clean, tmp_path), Staging(release / "hosp", tmp_path)
    for table in ("admissions", "patients", "microbiologyevents"):
        assert staged.rows(table) == expected.rows(table) != []
    assert staged.rows("omr") == ([] if version == "1.0" else expected.rows("omr"))


def test_an_unpacked_twin_is_announced_and_an_edited_one_refused(files):
    packed = files / "mimiciv/3.1/hosp/omr.csv.gz"
    unpacked = packed.with_suffix("")
    unpacked.write_bytes(gzip.decompress(packed.read_bytes()))
    assert found(files)["omr"].warning == f"Reading {packed}, not omr.csv beside it."
    unpacked.write_bytes(unpacked.read_bytes()[:-40])
    with pytest.raises(GreenwhiteError, match=r"omr\.csv\.gz and omr\.csv differ"):
        found(files)


def test_a_changed_parquet_part_is_noticed(files):
    omr = files / "mimiciv/3.1/hosp/omr.csv.gz"
    resaved.parquet_parts(omr, omr.parent)
    omr.unlink()
    before = source_state(found(files)["omr"])
    assert source_state(found(files)["omr"]) == before
    (omr.parent / "omr/part-1.snappy.parquet").unlink()
    assert source_state(found(files)["omr"]) != before


def test_every_absent_required_table_is_named_with_where_it_was_sought(files):
    hosp, note = files / "mimiciv/3.1/hosp", files / "mimic-iv-note/2.2/note"
    (hosp / "patients.csv.gz").unlink()
    (note / "discharge.csv.gz").unlink()
    message = greenwhite("build", "--mimic", files, code=1).err
    for text in ("patients.csv", str(hosp), "discharge.csv", str(note)):
        assert text in message


def test_notes_can_be_written_for_the_same_layouts(clean, files):
    for path in (files / "mimiciv/3.1/hosp").glob("*.gz"):
        (resaved.excel_german if "admissions" in path.name else resaved.parquet)(path, path.parent)
        path.unlink()
    assert read_patients(files) == read_patients(clean)
