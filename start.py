#!/usr/bin/env python3
"""Runs Adjutant from this folder, with Python 3.11 to 3.15.

    python3 start.py                 serve
    python3 start.py demo            or any other `adjutant` command
    python3 start.py --lan           options alone are those of `serve`
    python3 start.py --version       except this one, and --help
    python3 start.py test [ARGS]     every check; with ARGS, only pytest with those
    python3 start.py test quick      ruff, djlint and the quick tests, in a few minutes
    python3 start.py benchmark       measure; see docs/figures.md

The first run installs the pinned libraries into .venv. After that no internet is needed.
"""

# This file must stay readable by old Pythons, so that they reach the message in `main`.
from __future__ import annotations

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
MADE_FOR = VENV / "made-for"
OLDEST_PYTHON, NEWEST_PYTHON = "3.11", "3.15"
GENERAL_OPTIONS = ("--help", "--version")
DESCRIBE = """
import importlib.machinery, os, sys, pip
print("%d.%d" % sys.version_info[:2], importlib.machinery.EXTENSION_SUFFIXES[0])
print(os.uname().machine if hasattr(os, "uname") else "any")
"""


class Python(NamedTuple):
    """What compiled libraries must have been built for."""

    version: str
    suffix: str
    """Of a compiled module, such as `.cp313-win_amd64.pyd` or `.cpython-313-darwin.so`."""
    processor: str
    """A Mac's suffix does not name it."""


def numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def say(message: str) -> None:
    """On standard error, since scripts read what commands such as `token` print."""
    print(message, file=sys.stderr, flush=True)


def private_python() -> Python | None:
    """The Python in .venv, unless it does not run or no longer finds its libraries."""
    try:
        answer = subprocess.run([str(PYTHON), "-I", "-c", DESCRIBE], capture_output=True, text=True)
    except OSError:
        return None
    return None if answer.returncode else Python(*answer.stdout.split()[-3:])


def make_environment() -> Python:
    """Also after an unfinished first run, or when its Python has been removed or replaced.

    One that works is kept whichever Python runs this file, since a hall may have no internet.
    """
    if any(VENV.glob("installed-*")):
        python = private_python()
        if python and not MADE_FOR.exists():
            MADE_FOR.write_text(" ".join(python))
        if python and MADE_FOR.read_text() == " ".join(python):
            return python
        say("The Python that .venv was made with has been removed or changed.")
    say("Making a private Python environment in .venv ...")
    try:
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError as error:
        sys.exit(f"Cannot make {VENV}: {error}\nOn Debian or Ubuntu: apt install python3-venv")
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot make {VENV}: {error}")
    # For whoever runs .venv's programs directly. Relative, so that the folder can be moved.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(VENV)}))
    (packages / "adjutant.pth").write_text(os.path.relpath(ROOT, packages) + "\n")
    python = private_python()
    if not python:
        sys.exit(f"{PYTHON} does not run. Copy this folder to the computer's own disk.")
    MADE_FOR.write_text(" ".join(python))
    return python


def install(name: str, python: Python) -> None:
    """Install one file of pins, unless exactly those are installed already."""
    pins = ROOT / "requirements" / f"{name}.txt"
    stamp = VENV / f"installed-{name}"
    digest = hashlib.sha256(pins.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    say(
        f"Installing requirements/{pins.name}, once. This needs the internet and about a minute ..."
    )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if name != "peers":  # Only the benchmarks may need a compiler.
        pip.append("--only-binary=:all:")
    result = subprocess.run(
        [*pip, "--no-deps", "-r", str(pins)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if result.returncode:
        if name == "run" and other_python(python):
            # Or this environment would be kept when the right Python runs this file.
            for each in list(VENV.glob("installed-*")):
                each.unlink()
        sys.exit(f"{result.stdout}\n{why_not_installed(result.stdout, python)}")
    stamp.write_text(digest)


def other_python(python: Python) -> str | None:
    """What to install instead of a Python that `requirements/update` does not vouch for."""
    wanted = f"Python {NEWEST_PYTHON}"
    if python.suffix.endswith("win_arm64.pyd"):
        this = "the Arm version of Python"
        wanted = f"the x64 version of {wanted}, which Windows 11 on Arm also runs,"
    elif python.suffix.endswith(".pyd") and "win_amd64" not in python.suffix:
        this, wanted = "this build of Python", f"the 64-bit version of {wanted}"
    elif numbers(python.version) > numbers(NEWEST_PYTHON):
        this = f"Python {python.version}"
    elif not re.match(r"\.(cp|cpython-)\d+-", python.suffix):
        this, wanted = "a free-threaded or other special Python", f"the standard {wanted}"
    else:
        return None
    return (
        f"Adjutant's libraries are not built for {this}.\n"
        f"Install {wanted} from python.org, and run start.py with that one."
    )


def why_not_installed(pip_output: str, python: Python) -> str:
    """pip's last line is the same for a library that is not built and one that is out of reach."""
    advice = other_python(python)
    if advice:
        return advice
    if re.search(r"Retrying|Could not fetch|(?i:connection|timed out)", pip_output):
        return "The libraries could not be downloaded. Check the connection and run this again."
    missing = re.search(r"No matching distribution found for (\S+)", pip_output)
    if missing:
        return (
            f"pip found no {missing[1]} that is built for this computer. Adjutant needs 64-bit\n"
            "Windows, macOS 11 or later, or Linux with glibc 2.28 or later on x64 or 64-bit Arm."
        )
    return "The libraries could not be installed, for the reason that pip gives above."


def run_module(*arguments: str) -> int:
    """Become `python -m ...`, so that Ctrl-C and signals reach it directly."""
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # The child hears Ctrl-C too; wait for it.
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    os.chdir(ROOT)
    quick = arguments[:1] == ["quick"]
    if arguments and not quick:
        return run_module("pytest", *arguments)
    python = [str(PYTHON), "-m"]
    pytest = [*python, "pytest", "-q", "-n", "auto", "--dist", "worksteal"]
    checks = {
        "ruff check": [*python, "ruff", "check"],
        "ruff format": [*python, "ruff", "format", "--check"],
        "djlint": [*python, "djlint", "--check", "templates"],
    }
    if quick:
        checks["quick tests"] = [*pytest, "-m", "not slow", *arguments[1:]]
    else:
        import_linter = "from importlinter.cli import lint_imports_command as run; run()"
        checks["mypy"] = [*python, "mypy"]
        checks["lint-imports"] = [str(PYTHON), "-c", import_linter]
        checks["pytest"] = pytest
    failed = []
    for name, command in checks.items():
        say(f"\n== {name}")
        if subprocess.call(command):
            failed.append(name)
    say(f"\nFailed: {', '.join(failed)}" if failed else "\nEvery check passed.")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    if sys.version_info < numbers(OLDEST_PYTHON):
        sys.exit(
            f"Adjutant needs Python {OLDEST_PYTHON} or later, and this is {sys.version.split()[0]}."
            f"\nInstall Python {NEWEST_PYTHON} from python.org, and run start.py with that one."
        )
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in GENERAL_OPTIONS):
        arguments = ["serve", *arguments]
    command, *rest = arguments

    python = make_environment()
    install("run", python)
    if os.environ.get("ADJUTANT_DATABASE_URL"):
        install("postgres", python)
    # Python skips adjutant.pth if it is flagged hidden, as synchronised folders on macOS do.
    paths = [str(ROOT), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if command == "test":
        install("dev", python)
        return test(rest)
    if command == "benchmark":
        install("postgres", python)
        install("peers", python)
        os.chdir(ROOT)
        return run_module("benchmarks", *rest)
    os.environ["ADJUTANT_COMMAND"] = "py start.py" if os.name == "nt" else "python3 start.py"
    return run_module("app", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
