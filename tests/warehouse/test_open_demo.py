import pytest

from greenwhite.files.workspace import Workspace
from greenwhite.sources.tables import table_specs
from greenwhite.synthetic import write_notes
from greenwhite.warehouse.build import build_warehouse
from greenwhite.warehouse.build_settings import BuildSettings
from invented import by_turn, greenwhite, reply, submit
from scripted_server import ScriptedServer
from tiny_mimic import episodes_of
from warehouse import resaved


@pytest.mark.slow
def test_the_open_mimic_demo_builds_to_its_known_cohort_and_runs(shared_data, tmp_path):
    mimic, workspace = shared_data / "mimic-iv-demo", Workspace(tmp_path / "outputs")
    greenwhite("synth", "--notes-for", mimic, "--to", "notes")
    built = greenwhite("build", "--mimic", mimic, "--notes", "notes", "--workspace", workspace.root)
    assert "The notes are synthetic. The data is open" in built.out

    episodes = episodes_of(workspace).values()
    scored = [label for episode in episodes for label in episode.labels if label.is_scored]
    assert (len(episodes), len({e.subject_id for e in episodes}), len(scored)) == (123, 44, 1668)
    assert sum(label.is_principal for label in scored) == 123 - 14
    assert sum(bool(episode.chart.microbiology) for episode in episodes) == 89
    assert {(e.synthetic, e.synthetic_notes) for e in episodes} == {(False, True)}

    with ScriptedServer(by_turn(reply("get_microbiology"), submit("E78.5"))) as server:
        flags = ("--workspace", workspace.root, "--base-url", server.url, "--limit", 123, "--json")
        metrics = greenwhite("run", *flags).json["metrics"]
    assert metrics["statuses"] == {"submitted": 123}
    assert metrics["top1_exact"] == 57 / 123


@pytest.fixture(scope="module")
def clean_build(shared_data, tmp_path_factory):
    root, mimic = tmp_path_factory.mktemp("demo"), shared_data / "mimic-iv-demo"
    write_notes(mimic, root, seed=1)
    build_warehouse(Workspace(root), BuildSettings(mimic, root))
    return [*mimic.glob("hosp/*.gz"), *root.glob("note/*.gz")], _cases(Workspace(root))


def _cases(workspace):
    return [e.model_dump_json(exclude={"synthetic_notes"}) for e in episodes_of(workspace).values()]


@pytest.mark.slow
@pytest.mark.parametrize("saver", ["pandas_csv", "excel_american", "r_readr", "postgresql"])
def test_the_open_demo_saved_again_gives_the_same_episodes(clean_build, tmp_path, saver):
    files, expected = clean_build
    for path in files:
        if resaved.table_name(path) in table_specs():
            getattr(resaved, saver)(path, tmp_path)
    workspace = Workspace(tmp_path / "outputs")
    build_warehouse(workspace, BuildSettings(tmp_path, tmp_path))
    assert len(expected) == 123
    assert _cases(workspace) == expected
