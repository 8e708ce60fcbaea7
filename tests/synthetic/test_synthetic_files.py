import hashlib
import os
import subprocess
import sys

import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.synthetic import MARKER, is_synthetic, write_dataset


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_seed_gives_the_same_bytes_in_another_process(tmp_path):
    write_dataset(tmp_path / "here", 40, seed=3)
    script = (
        "import sys, pathlib, greenwhite.synthetic as s;"
        "s.write_dataset(pathlib.Path(sys.argv[1]), 40, 3)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    subprocess.run([sys.executable, "-c", script, tmp_path / "there"], env=environment, check=True)
    assert contents(tmp_path / "here") == contents(tmp_path / "there")


def test_another_seed_replaces_the_earlier_patients(tmp_path):
    notes = tmp_path / "note" / "discharge.csv.gz"
    write_dataset(tmp_path, 3, seed=1)
    earlier = notes.read_bytes()
    write_dataset(tmp_path, 3, seed=-1)
    assert notes.read_bytes() != earlier
    assert is_synthetic(notes)


@pytest.mark.parametrize("size", [1, 2, 17])
def test_exactly_the_admissions_asked_for_are_written_and_reported(tmp_path, open_folder, size):
    seen = []
    write_dataset(tmp_path, size, seed=size, progress=lambda *counts: seen.append(counts))
    assert len(open_folder(tmp_path)["admissions"]) == size
    assert seen == sorted(seen)
    assert seen[-1] == (size, size)


def test_the_counts_returned_are_the_rows_written(invented):
    assert len(invented.counts) == 19
    assert invented.counts == {table: len(invented[table]) for table in invented.counts}


@pytest.mark.parametrize(("share", "version"), [(0, "9"), (1, "10")])
def test_the_icd10_share_chooses_the_version(tmp_path, open_folder, share, version):
    write_dataset(tmp_path, 20, seed=1, icd10_share=share)
    first = [row for row in open_folder(tmp_path)["diagnoses_icd"] if row["seq_num"] == "1"]
    assert {row["icd_version"] for row in first} == {version}


@pytest.mark.parametrize(("size", "share"), [(0, 0.7), (5, 70)])
def test_an_impossible_size_or_share_writes_nothing(tmp_path, size, share):
    with pytest.raises(GreenwhiteError, match="must be"):
        write_dataset(tmp_path, size, seed=1, icd10_share=share)
    assert not contents(tmp_path)


def test_the_marker_ends_with_every_table_as_sha256sum_lists_it(invented):
    for folder in (invented.path / name for name in ("hosp", "ed", "note")):
        tables = list(folder.glob("*.csv.gz"))
        expected = {f"{hashlib.sha256(t.read_bytes()).hexdigest()}  {t.name}" for t in tables}
        assert set((folder / MARKER).read_text().splitlines()[-len(tables) :]) == expected
        assert all(map(is_synthetic, tables))


def test_a_file_copied_into_a_synthetic_folder_is_not_synthetic(tmp_path):
    write_dataset(tmp_path, 1, seed=1)
    for name in ("patients.csv.gz", "patients.csv", "labevents.csv.gz"):
        (tmp_path / "hosp" / name).write_bytes(b"real")
        assert not is_synthetic(tmp_path / "hosp" / name)


def test_a_table_without_its_marker_is_not_synthetic(tmp_path):
    write_dataset(tmp_path, 1, seed=1)
    (tmp_path / "hosp" / MARKER).unlink()
    assert not is_synthetic(tmp_path / "hosp" / "patients.csv.gz")


@pytest.mark.parametrize("name", ["hosp/patients.csv.gz", "note/discharge.csv"])
def test_tables_without_a_marker_are_left_alone(tmp_path, name):
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_bytes(b"real")
    before = contents(tmp_path)
    with pytest.raises(GreenwhiteError, match="may be real MIMIC"):
        write_dataset(tmp_path, 1, seed=1)
    assert contents(tmp_path) == before


def test_a_real_table_copied_over_a_synthetic_one_is_left_alone(tmp_path):
    write_dataset(tmp_path, 1, seed=1)
    (tmp_path / "note" / "discharge.csv.gz").write_bytes(b"real")
    before = contents(tmp_path)
    with pytest.raises(GreenwhiteError, match=r"discharge\.csv\.gz"):
        write_dataset(tmp_path, 1, seed=2)
    assert contents(tmp_path) == before


def test_an_interrupted_run_leaves_the_earlier_data_whole(tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    write_dataset(tmp_path, 2, seed=1)
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        write_dataset(tmp_path, 50, seed=2, progress=interrupt)
    assert contents(tmp_path) == before


def test_a_destination_that_is_a_file_is_explained(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(GreenwhiteError, match="Cannot write to"):
        write_dataset(tmp_path / "taken", 1, seed=1)


def test_asking_about_the_marker_does_not_load_the_generator():
    script = (
        "import sys, greenwhite.synthetic; sys.exit('greenwhite.synthetic.case' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
