import runpy
import subprocess
import sys
import tomllib

import pytest

from benchmarks.harness.server import ROOT


def test_a_checkout_gives_the_version_of_its_project_file():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    command = [sys.executable, "-m", "app", "--version"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert printed == f"Adjutant {project['version']}\n"


@pytest.mark.parametrize(
    ("option", "passed"), [("--version", ("--version",)), ("--lan", ("serve", "--lan"))]
)
def test_start_py_does_not_take_it_for_an_option_of_serve(monkeypatch, option, passed):
    monkeypatch.setenv("ADJUTANT_COMMAND", "")
    monkeypatch.setenv("PYTHONPATH", "")
    launcher = runpy.run_path(str(ROOT / "start.py"))["main"]
    for step in ("make_environment", "install", "run_module"):
        monkeypatch.setitem(launcher.__globals__, step, lambda *arguments: arguments)
    assert launcher([option]) == ("app", *passed)
