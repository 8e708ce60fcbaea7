import os
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, configuration, settings

# Property tests draw the same examples on every run, however busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
configuration.set_hypothesis_home_dir(Path(tempfile.gettempdir()) / f"hypothesis-{os.getuid()}")


def pytest_configure():
    """A background job ignores Ctrl-C, and so would the processes that tests interrupt."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """The warehouse's tests take longest, so parallel workers start with them."""
    items.sort(key=lambda item: item.path.parent.name != "warehouse")


@pytest.fixture(autouse=True, scope="session")
def no_settings_from_the_shell():
    """A developer's own keys, endpoints and data must never reach a test."""
    prefixes = ("OPENAI_", "AZURE_", "ANTHROPIC_", "VLLM_", "LLAMA_", "GREENWHITE_", "DBT_")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(prefixes) and not name.startswith("GREENWHITE_TEST_"):
                patch.delenv(name)
        patch.setenv("GREENWHITE_CACHE", f"{tempfile.gettempdir()}/greenwhite-{os.getuid()}")
        yield


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path_factory, monkeypatch):
    """Nor their .env and configs/."""
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))


@pytest.fixture(scope="session")
def shared_data():
    folder = os.environ.get("GREENWHITE_TEST_DATA")
    if not folder:
        pytest.skip("GREENWHITE_TEST_DATA does not name the folder of public test data")
    return Path(folder)
