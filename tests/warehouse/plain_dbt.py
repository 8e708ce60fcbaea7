"""dbt as a user runs it from the checkout, without the greenwhite command."""

import json
import os
import subprocess
import sys
from pathlib import Path

from greenwhite.files.bundle import PROJECT_DIR


def dbt(workspace, *arguments, **variables):
    """Returns the finished process, and each node's result by name."""
    target = workspace.root / "plain"
    environment = os.environ | variables | {"GREENWHITE_WORKSPACE": str(workspace.root)}
    paths = ["--target-path", str(target), "--log-path", str(target)]
    process = subprocess.run(
        [Path(sys.executable).with_name("dbt"), *arguments, *paths],
        cwd=PROJECT_DIR,
        env=environment,
        capture_output=True,
        text=True,
    )
    results = json.loads((target / "run_results.json").read_text())["results"]
    return process, {result["unique_id"].split(".")[2]: result for result in results}
