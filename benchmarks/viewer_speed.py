"""How long the viewer takes to answer about a big run.

    python benchmarks/viewer_speed.py outputs/experiments/TAG [--episodes 12000]

The run's logs and summary rows are repeated under new ids, in a temporary workspace.
"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from itertools import cycle
from pathlib import Path

from fastapi.testclient import TestClient

from greenwhite.files.workspace import Workspace
from greenwhite.viewer.app import create_app
from greenwhite.viewer.summaries import summaries_by_tag

REPEATS = 9


def enlarge(run: Path, workspace: Workspace, episodes: int) -> Path:
    """Returns the big run's summary."""
    original = summaries_by_tag(Workspace(run.parents[1]))[run.name][0]
    summary = json.loads(original.read_bytes())
    folder, hadm_ids = workspace.experiment("big"), list(range(1, episodes + 1))
    (folder / "logs").mkdir(parents=True)
    rows = []
    for hadm_id, row in zip(hadm_ids, cycle(summary["episodes"])):
        log = run / "logs" / f"hadm_{row['hadm_id']}.jsonl"
        shutil.copyfile(log, folder / "logs" / f"hadm_{hadm_id}.jsonl")
        rows.append(row | {"hadm_id": hadm_id})
    manifest = json.loads((run / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"hadm_ids": hadm_ids}))
    path = folder.with_name("big" + original.name.removeprefix(run.name))
    path.write_text(json.dumps(summary | {"episodes": rows}, indent=1))
    return path


def milliseconds(client: TestClient, route: str) -> float:
    started = time.perf_counter()
    client.get(route).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the folder of a finished experiment")
    parser.add_argument("--episodes", type=int, default=12_000)
    asked = parser.parse_args()
    routes = {
        "list of runs": "/api/runs",
        "page of episodes": "/api/runs/big",
        "filter and search": "/api/runs/big?outcome=top1&search=kidney&page=2",
        "one episode": f"/api/runs/big/{asked.episodes // 2}",
    }
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        summary = enlarge(asked.run.resolve(), workspace, asked.episodes)
        logs = sum(path.stat().st_size for path in workspace.root.rglob("*.jsonl"))
        print(f"Logs: {logs / 1e6:.0f} MB. Summary: {summary.stat().st_size / 1e6:.0f} MB.")
        with TestClient(create_app(workspace), base_url="http://127.0.0.1") as client:
            for name, route in routes.items():
                first = milliseconds(client, route)
                later = statistics.median(milliseconds(client, route) for _ in range(REPEATS))
                print(f"{name:20} first {first:6.0f} ms, then {later:4.0f} ms")


if __name__ == "__main__":
    main()
