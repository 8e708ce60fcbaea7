import shutil
from functools import cache

import pytest

from release.releases import RELEASES, record_of, unpack

RESULTS = ("experiments", "medcorr/runs", "episode_logs")


def pytest_generate_tests(metafunc):
    marks = metafunc.definition.iter_markers("parametrize")
    if "release" in metafunc.fixturenames and not any("release" in m.args[0] for m in marks):
        metafunc.parametrize("release", RELEASES)


@pytest.fixture
def record(release):
    return record_of(release)


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    return cache(lambda release, use: unpack(release, tmp_path_factory.mktemp(use)))


@pytest.fixture
def study(release, unpacked, in_an_empty_folder, monkeypatch):
    """Enters the user's folder, with the released configs/ and rules/, and its results untouched.

    Tests share the folder, so that its rules are read and its notes are built only once.
    """
    folder, original = unpacked(release, "study"), unpacked(release, "original")
    for name in RESULTS:
        shutil.rmtree(folder / "outputs" / name)
        shutil.copytree(original / "outputs" / name, folder / "outputs" / name)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def own_study(release, in_an_empty_folder):
    """The same, for a test that changes the warehouse, the corpus or the episodes."""
    unpack(release, ".")
