"""MIMIC-IV-ED is found where downloads leave it, and only with its own patients."""

import pytest

from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace
from greenwhite.sources.tables import table_specs
from greenwhite.warehouse.build_settings import resolve_settings
from greenwhite.warehouse.sources import find_sources

FILES = "physionet.org/files"
EVERY_DOWNLOAD = {
    "hosp": [f"{FILES}/mimiciv/3.1/hosp", f"{FILES}/mimic-iv-demo/2.2/hosp"],
    "ed": [f"{FILES}/mimic-iv-ed/2.2/ed", f"{FILES}/mimic-iv-ed-demo/2.2/ed"],
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lay_out(root, **folders):
    for spec in table_specs().values():
        for folder in folders.get(spec.module, ()):
            (root / folder).mkdir(parents=True, exist_ok=True)
            (root / folder / f"{spec.name}.csv").write_text(",".join(spec.columns) + "\n")


def found(root, task="workup", **folders):
    named = {name: root / folder for name, folder in folders.items()}
    settings = resolve_settings(Workspace(root / "outputs"), task=task, **named)
    return {source.table: source for source in find_sources(settings)}


@pytest.mark.parametrize(
    ("hosp", "ed", "named"),
    [
        ("data/hosp", "data/ed", "data"),
        ("data/hosp", "data/ed", "data/hosp"),
        ("flat", "flat", "flat"),
        ("data/mimic-iv-demo/hosp", "data/mimic-iv-ed-demo/ed", "data/mimic-iv-demo"),
        ("data/mimic-iv-demo/hosp", "data/mimic-iv-ed-demo/ed", "data"),
        ("mimic-iv-3.1/hosp", "mimic-iv-ed-2.2/ed", "mimic-iv-3.1"),
        ("mimic-iv-clinical-database-demo-2.2", "mimic-iv-ed-demo-2.2/ed", "."),
        (f"{FILES}/mimiciv/3.1/hosp", f"{FILES}/mimic-iv-ed/2.2/ed", "physionet.org"),
        (f"{FILES}/mimiciv/3.1/hosp", f"{FILES}/mimic-iv-ed/2.2/ed", f"{FILES}/mimiciv/3.1/hosp"),
    ],
)
def test_ed_tables_are_found_in_or_beside_the_rest(tmp_path, hosp, ed, named):
    lay_out(tmp_path, hosp=[hosp], ed=[ed])
    assert found(tmp_path, mimic=named)["triage"].path == tmp_path / ed / "triage.csv"


@pytest.mark.parametrize("which", [0, 1])
def test_the_demo_goes_with_the_demo_and_full_with_full(tmp_path, which):
    lay_out(tmp_path, **EVERY_DOWNLOAD)
    sources = found(tmp_path, mimic=EVERY_DOWNLOAD["hosp"][which])
    assert sources["triage"].path.parent == tmp_path / EVERY_DOWNLOAD["ed"][which]


@pytest.mark.parametrize(
    ("hosp", "ed"),
    [
        (["mimic-iv-demo/hosp"], "mimic-iv-ed/ed"),
        (["mimic-iv/hosp"], "mimic-iv-ed-demo/ed"),
        (["mimic-iv/hosp", "mimic-iv-invented/hosp"], "mimic-iv-invented/ed"),
    ],
)
def test_other_patients_ed_tables_are_read_only_when_named(tmp_path, hosp, ed):
    lay_out(tmp_path, hosp=hosp, ed=[ed])
    sources = found(tmp_path, mimic=hosp[0])
    assert sources["triage"].path is None
    assert "--ed" in sources["edstays"].warning
    assert found(tmp_path, mimic=hosp[0], ed=ed)["triage"].path.parent == tmp_path / ed


def test_two_releases_are_listed_and_a_wrong_folder_is_refused(tmp_path):
    lay_out(tmp_path, hosp=["mimic-iv/hosp"], ed=["mimic-iv-ed/2.0/ed", "mimic-iv-ed/2.2/ed"])
    with pytest.raises(GreenwhiteError, match="Name one of them with --ed"):
        found(tmp_path, mimic="mimic-iv")
    with pytest.raises(GreenwhiteError, match="holds no table of MIMIC-IV-ED"):
        found(tmp_path, mimic="mimic-iv", ed="mimic-iv")


def test_the_configured_folder_goes_with_the_configured_tables(tmp_path, monkeypatch):
    lay_out(tmp_path, hosp=["full", "other"], ed=["emergency", "elsewhere"])
    (tmp_path / "paths.yaml").write_text("mimic: full\nnotes: notes\ned: emergency\n")
    assert found(tmp_path, config="paths.yaml")["triage"].path.parent.name == "emergency"
    assert found(tmp_path, config="paths.yaml", mimic="other")["triage"].path is None
    monkeypatch.setenv("GREENWHITE_ED", "elsewhere")
    assert found(tmp_path, config="paths.yaml")["triage"].path.parent.name == "elsewhere"


def test_the_replay_task_does_not_open_the_work_ups_tables(tmp_path):
    lay_out(tmp_path, hosp=["data"], note=["data"], ed=["data"])
    for table in ("labevents", "triage"):
        (tmp_path / "data" / f"{table}.csv").write_text("")
    assert not {"labevents", "triage"} & set(found(tmp_path, "replay", mimic="data"))
    with pytest.raises(GreenwhiteError, match=r"labevents\.csv is empty"):
        found(tmp_path, mimic="data")
