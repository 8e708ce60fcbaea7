"""The shortcuts reach into dbt, so each new dbt must show that they still apply and do no harm."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.warehouse.dbt import run_dbt


def test_every_shortcut_finds_its_target():
    code = """
from mashumaro.jsonschema.schema import _default
from greenwhite.warehouse.dbt_shortcuts import SHORTCUTS
for shortcut in SHORTCUTS: shortcut()
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.slow
def test_dbt_finds_the_same_models_tests_and_settings_without_them(monkeypatch):
    monkeypatch.setenv("GREENWHITE_TASK", "workup")
    run_dbt(["parse"], Path("short"), {})
    plain = Path("plain/target").resolve()
    command = [Path(sys.executable).with_name("dbt"), "parse", "--target-path", plain]
    subprocess.run([*command, "--log-path", plain], cwd=PROJECT_DIR, check=True)

    def nodes(target):
        manifest = json.loads((target / "manifest.json").read_bytes())
        found = manifest["nodes"] | manifest["macros"]
        return {name: node | {"created_at": 0} for name, node in found.items()}

    assert nodes(Path("short/target")) == nodes(plain)
