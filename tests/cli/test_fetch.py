"""Every download here is from a server on the loopback address that the test starts."""

import hashlib
import json
import shlex
import socket
from pathlib import Path

import pytest

from file_server import file_server
from greenwhite.sources.open_demos import Pin, open_demos
from greenwhite.sources.tables import table_specs
from invented import greenwhite

TO = Path("data/open-demo")
LABS = "mimic-iv-demo/hosp/labevents.csv.gz"
NAMES = [f"{project}/{name}" for project, demo in open_demos().items() for name in demo.files]


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with file_server() as server:
        monkeypatch.setattr("greenwhite.sources.download.PHYSIONET", f"{server.url}/files/")
        monkeypatch.setenv("no_proxy", "*")
        yield server


@pytest.fixture
def files(server, monkeypatch):
    """Invented files under the demos' names, with checksums to match, served as by a mirror."""
    files = {name: f"invented {name}".encode() for name in NAMES}
    for name, content in files.items():
        project, inside = name.split("/", 1)
        pin = Pin(len(content), hashlib.sha256(content).hexdigest())
        monkeypatch.setitem(open_demos()[project].files, inside, pin)
        server.files[f"/{name}"] = content
    return files


def fetch(url, *flags, code=0):
    return greenwhite("fetch", "open-demo", "--from", url, *flags, code=code)


def held(folder=TO):
    assert not list(folder.rglob(".*"))
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def as_on_physionet(files):
    return {"/files/" + name.replace("/", "/2.2/", 1): content for name, content in files.items()}


def test_the_real_demos_have_the_pinned_checksums(server, shared_data):
    real = {name: (shared_data / name).read_bytes() for name in NAMES}
    server.files = as_on_physionet(real)
    fetch(server.url)
    assert held() == real


def test_every_table_that_is_read_is_fetched_except_the_notes():
    read = {f"{s.module}/{s.name}.csv.gz" for s in table_specs().values() if s.module != "note"}
    assert {name.split("/", 1)[1] for name in NAMES} == {*read, "LICENSE.txt"}


def test_it_states_the_terms_and_ends_with_the_next_command(server, files):
    server.files = as_on_physionet(files)
    out = greenwhite("fetch", "open-demo", "--to", "Zoë's data", "--workspace", "w").out
    assert held(Path("Zoë's data")) == files
    assert len(server.asked) == len(files)
    assert "ODbL" in out
    assert out.count("doi.org") == 2
    folders = ["--mimic", "Zoë's data/mimic-iv-demo", "--ed", "Zoë's data/mimic-iv-ed-demo"]
    words = shlex.split(out.splitlines()[-1])
    assert words[2:] == ["build", "--task", "workup", *folders, "--workspace", "w"]


@pytest.mark.parametrize("ending", ["", "/", "/files", "/files/"])
def test_a_site_is_named_by_its_root_or_its_files_folder(server, files, ending):
    server.files = as_on_physionet(files)
    fetch(server.url + ending)
    assert held() == files


def test_only_what_is_missing_or_damaged_is_downloaded_again(server, files):
    fetch(server.url)
    server.asked.clear()
    assert len(json.loads(fetch(server.url, "--json").out)["kept"]) == len(files)
    assert server.asked == []
    (TO / LABS).write_bytes(files[LABS].upper())
    again = fetch(server.url, "--json")
    assert json.loads(again.out)["downloaded"] == [str(TO / LABS)]
    assert "replaced" in again.err
    assert held() == files


def cut_short(handler):
    handler.send_response(200)
    handler.send_header("Content-Length", 30)
    handler.end_headers()
    handler.wfile.write(b"invented")


def endless(handler):
    handler.send_response(200)
    handler.end_headers()
    with pytest.raises(ConnectionError):
        while True:
            handler.wfile.write(bytes(4096))


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (b"another file", "checksum"),
        (endless, "checksum"),
        (404, "HTTP 404"),
        (503, "HTTP 503"),
        (cut_short, "Could not download"),
    ],
)
def test_a_failure_names_the_file_and_leaves_only_whole_ones(server, files, answer, said):
    server.files[f"/{LABS}"] = answer
    error = fetch(server.url.replace("//", "//me:secret@"), code=1).err
    assert said in error
    assert f"{server.url}/{LABS}" in error
    assert "secret" not in error
    assert held() == {name: files[name] for name in NAMES[: NAMES.index(LABS)]}


def test_a_failed_download_leaves_the_file_that_was_there(server, files):
    fetch(server.url)
    (TO / LABS).write_bytes(b"mine")
    server.files[f"/{LABS}"] = b"another file"
    fetch(server.url, code=1)
    assert held() == files | {LABS: b"mine"}


def test_a_refused_connection_is_said_plainly():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        error = fetch(f"http://127.0.0.1:{deaf.getsockname()[1]}", code=1).err
    assert "Connection refused" in error
    assert held() == {}


@pytest.mark.parametrize("address", ["", "a/folder", "file:///data", "http://"])
def test_what_is_no_web_address_is_refused(address):
    assert "--from takes" in fetch(address, code=1).err
