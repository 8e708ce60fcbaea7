"""What the project promises to install on."""

import subprocess
import sys
import tomllib
from importlib.metadata import metadata

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from greenwhite.files.bundle import PROJECT_DIR

PROJECT = tomllib.loads((PROJECT_DIR / "pyproject.toml").read_text())["project"]
PROMISED = SpecifierSet(PROJECT["requires-python"])


def test_every_dependency_accepts_every_promised_python():
    promised = list(PROMISED.filter(f"3.{minor}" for minor in range(30)))
    for name in (Requirement(line).name for line in PROJECT["dependencies"]):
        accepted = SpecifierSet(metadata(name).get("Requires-Python", ""))
        assert list(accepted.filter(promised)) == promised, name


def make_accepts(tmp_path, minor, system):
    """With a Python that claims to be another, and whose `venv` does nothing."""
    (tmp_path / "venv.py").touch()
    (tmp_path / "sitecustomize.py").write_text(
        f"import platform, sys\nsys.version_info = (3, {minor}, 0)\n"
        f"platform.system, platform.machine = lambda: {system[0]!r}, lambda: {system[1]!r}"
    )
    python = f"PYTHON=PYTHONPATH=. {sys.executable}"
    command = ["make", "-f", PROJECT_DIR / "Makefile", python, ".venv/bin/python"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 or "greenwhite needs" in done.stderr
    return done.returncode == 0


@pytest.mark.parametrize("minor", [10, 11, 14, 15])
def test_make_accepts_the_promised_pythons_and_no_other(tmp_path, minor):
    assert make_accepts(tmp_path, minor, ("Linux", "x86_64")) == (f"3.{minor}" in PROMISED)


@pytest.mark.parametrize("machine", ["arm64", "x86_64"])
def test_make_refuses_an_intel_mac_before_installing_anything(tmp_path, machine):
    assert make_accepts(tmp_path, 12, ("Darwin", machine)) == (machine == "arm64")
