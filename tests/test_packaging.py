"""Installed from a wheel or a git URL, Adjutant runs a whole event outside the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest
from packaging.utils import canonicalize_name

from benchmarks.harness.events import call, pair_round
from benchmarks.harness.server import ROOT, Server

CASES = Path(__file__).parent / "cases"
SHIPPED = ["app", "migrations", "seed", "templates", "pyproject.toml", "README.md", ".gitignore"]
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture
def source(tmp_path):
    """A copy of the working tree, with a database left lying in it."""
    folder = tmp_path / "source"
    folder.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    for place in ("", "app", "seed"):
        (folder / place / "adjutant.db").write_text("private")
    return folder


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    """The programs of a new environment, which borrows our libraries so as to need no network."""
    monkeypatch.delenv("PYTHONPATH", raising=False)  # It would lead to the checkout.
    home = tmp_path / "environment"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"])


def play_an_event(scripts, source, folder):
    shutil.rmtree(source)
    lists = {"axis": {"battalion": "de-grenadier"}, "allied": {"battalion": "us-rifle"}}
    with (
        Server(folder / "data", program=[str(scripts / "adjutant")], cwd=folder) as server,
        server.client(server.new_token()) as organiser,
    ):
        uploaded = organiser.post(
            "/api/v1/packs", content=(CASES / "example-pack.toml").read_bytes()
        )
        slug = call(organiser, "POST", "/events", {"name": "Open", "pack": uploaded.json()["id"]})[
            "slug"
        ]
        for number in range(9):
            call(
                organiser, "POST", f"/events/{slug}/players", {"name": f"Sample {number}", **lists}
            )
        for number in (1, 2, 3, 4):
            for game in pair_round(organiser, slug, number):
                game = call(organiser, "POST", f"/games/{game['id']}/sides", {"axis": "a"})
                assert game["layout"]["terrain"]
                call(organiser, "PUT", f"/games/{game['id']}/result", {"points": {"a": 7, "b": 2}})
        assert call(organiser, "GET", f"/events/{slug}/standings")["champion"] == game["a"]
        assert len(call(organiser, "GET", "/packs")["packs"]) > 1
        for page in ["/login", "/rules", "/docs", "/static/favicon.svg"]:
            assert organiser.get(page).status_code == 200, page


def test_the_wheel_runs_an_event(source, scripts, tmp_path):
    run(scripts / "python", "-m", "pip", "wheel", *OFFLINE, source, cwd=tmp_path)
    (wheel,) = tmp_path.glob("adjutant-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert [name for name in archive.namelist() if name.endswith((".db", ".pyc"))] == []
    run(scripts / "python", "-m", "pip", "install", *OFFLINE, wheel)
    printed = subprocess.check_output([scripts / "adjutant", "--version"], cwd=tmp_path, text=True)
    assert printed == f"Adjutant {wheel.name.split('-')[1]}\n"
    play_an_event(scripts, source, tmp_path)


def test_an_install_from_a_git_url_runs_an_event(source, scripts, tmp_path):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *command, cwd=source)
    run(scripts / "python", "-m", "pip", "install", *OFFLINE, f"git+{source.as_uri()}")
    play_an_event(scripts, source, tmp_path)


def test_every_library_that_the_product_imports_is_installed_with_it():
    text = (ROOT / "requirements" / "postgres.txt").read_text(encoding="utf-8")
    pinned = set(re.findall(r"^([\w-]+)==", text, re.MULTILINE))
    installed = {
        module
        for module, distributions in packages_distributions().items()
        if pinned.intersection(map(canonicalize_name, distributions))
    }
    graph = grimp.build_graph("app", include_external_packages=True, cache_dir=None)
    imported = {module for module in graph.modules if "." not in module}
    assert imported - installed - sys.stdlib_module_names == {"app"}
