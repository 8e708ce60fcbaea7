import os
import socket
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.pool import PoolRequest, open_pool
from invented import episode, freeze, greenwhite, start_greenwhite

SEAT = {"player": "Player A", "hadm_id": 1}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_viewers_own_page_is_answered(cases, viewer, headers, status):
    assert viewer.get("/api/runs", headers=headers).status_code == status
    assert viewer.post("/api/play/open", json=SEAT, headers=headers).status_code == status


def test_a_form_cannot_make_a_move(cases, viewer):
    assert viewer.post("/api/play/open", data=SEAT).status_code == 403


def test_charts_stay_out_of_the_browsers_cache(cases, viewer):
    assert viewer.get("/api/cases").headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("linked", ["", "a", "a/logs", "a/logs/hadm_1.jsonl", "a/manifest.json"])
def test_a_link_out_of_the_workspace_is_not_followed(run, viewer, labels_in, linked):
    run("a")
    path = Path("outputs/experiments") / linked
    path.symlink_to(path.rename("elsewhere").resolve())
    assert "out of the workspace" in viewer.get("/api/runs/a/1").json()["error"]
    assert not labels_in(viewer.get("/api/runs/a"))


def test_linked_cases_are_offered_only_if_named(cases, open_viewer):
    Path(cases).symlink_to(Path(cases).rename("elsewhere").resolve())
    assert "out of the workspace" in open_viewer().get("/api/cases").json()["error"]
    assert open_viewer(Path(cases)).get("/api/cases").status_code == 200


def test_a_play_is_not_written_through_a_link(cases, viewer):
    Path("elsewhere").mkdir()
    Path("outputs/experiments").symlink_to(Path("elsewhere").resolve())
    assert viewer.post("/api/play/open", json=SEAT).status_code == 400
    assert not list(Path("elsewhere").iterdir())


def test_no_other_file_is_served(viewer):
    assert viewer.get("/static/served.js").status_code == 200
    assert viewer.get("/static/..%2Fapp.py").status_code == 404
    assert "cannot be a tag" in viewer.get("/api/runs/%2E%2E").json()["error"]


def test_the_warehouse_is_read_once_and_closed(viewer, monkeypatch):
    frozen, history = Path(freeze([episode()])), []

    @contextmanager
    def as_if_from_the_warehouse(workspace, request):
        history.append(("opened", request.episodes))
        with open_pool(workspace, PoolRequest(episodes=frozen)) as pool:
            yield pool
        frozen.unlink()

    monkeypatch.setattr("greenwhite.viewer.cases.open_pool", as_if_from_the_warehouse)
    Path("outputs").mkdir()
    Path("outputs/mimic_subset.duckdb").touch()
    assert viewer.get("/api/cases").status_code == 200
    assert viewer.post("/api/play/open", json=SEAT).status_code == 200
    assert (history, frozen.exists()) == ([("opened", None)], False)


def test_a_busy_port_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in greenwhite("serve", "--port", port, code=1).err


def test_missing_episodes_are_reported_before_serving():
    assert "absent" in greenwhite("serve", "--port", 0, "--episodes", "absent", code=1).err


def test_the_cases_are_those_that_the_latest_build_froze(cases, viewer):
    def offered():
        return [case["hadm_id"] for case in viewer.get("/api/cases").json()["cases"]]

    workspace = Workspace(Path("outputs"))
    os.utime(cases, (0, 0))
    freeze([episode(7)], workspace.episodes(60))
    assert offered() == [7]
    workspace.dbt.mkdir()
    workspace.last_frozen.write_text(workspace.episodes().name)
    assert offered() == [1, 2, 3]


def test_a_terminated_viewer_leaves_no_empty_workspace():
    with start_greenwhite("serve", "--port", 0) as process:
        address = next(word for word in process.stdout.readline().split() if "://" in word)
        build_opener(ProxyHandler({})).open(address, timeout=20).close()
        process.terminate()
        assert process.communicate(timeout=20)[1] == ""
    assert not Path("outputs").exists()
