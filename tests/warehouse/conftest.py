import pytest
from filelock import FileLock

from greenwhite.files.workspace import Workspace
from invented import greenwhite
from warehouse.workup_rows import CUTOFF_HOURS, invented_workups


@pytest.fixture(scope="session")
def workup(tmp_path_factory, worker_id):
    """The one quick work-up build, which parallel workers share. Its rows are in workup_rows.py."""
    base = tmp_path_factory.getbasetemp()
    root = (base if worker_id == "master" else base.parent) / "workup"
    workspace = Workspace(root / "workspace")
    with FileLock(f"{root}.lock"), pytest.MonkeyPatch.context() as patch:
        if not workspace.episodes().exists():
            patch.chdir(invented_workups().write(root / "data"))
            task = ("--task", "workup", "--cutoff-hours", CUTOFF_HOURS)
            greenwhite("build", *task, "--mimic", ".", "--workspace", workspace.root)
    return workspace
