"""Runs the benchmarks, and prints their figures as Markdown."""

import argparse
import compileall
import importlib
import io
import os
import platform
import re
import sqlite3
from contextlib import redirect_stdout

from benchmarks.harness.server import ROOT

BENCHMARKS = {
    "hall": "A round in a hall",
    "battles": "A hall that keeps the battle record",
    "pairing": "Pairing",
    "declared": "Pairing declared sides",
    "standings": "Standings of 256 players",
    "publishing": "Publishing a round",
    "hooks": "A result with a webhook",
    "snapshots": "Pairing among many events",
    "printing": "Printing",
    "visitors": "A result among visitors",
    "club": "Seasons, ratings and people",
    "balance": "Adjusted statistics",
    "streams": "Event streams",
    "start_up": "Starting",
    "tables": "Generated tables",
}
SLOW = "tables"
FIGURES = ROOT / "docs" / "figures.md"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    choices = f"any of {', '.join(BENCHMARKS)}; or all. Default: all but {SLOW}."
    parser.add_argument("names", nargs="*", metavar="NAME", help=choices)
    parser.add_argument("--write", action="store_true", help="put them in docs/figures.md too")
    options = parser.parse_args()
    names = options.names or [name for name in BENCHMARKS if name != SLOW]
    if names == ["all"]:
        names = list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark called {', '.join(sorted(unknown))}")
    # As an install would have, even where PYTHONDONTWRITEBYTECODE is set.
    compileall.compile_dir(ROOT / "app", quiet=1)
    for name in names:
        print(f"## {BENCHMARKS[name]}\n", flush=True)
        figures = measure(name)
        print(figures, flush=True)
        if options.write:
            write(name, figures)


def measure(name: str) -> str:
    machine = (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"load average {os.getloadavg()[0]:.1f} at the start, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
    )
    with redirect_stdout(io.StringIO()) as printed:
        importlib.import_module(f"benchmarks.{name}").main()
    return f"{printed.getvalue()}\n{machine}\n"


def write(name: str, figures: str) -> None:
    """Replace what stands between the page's two markers for this benchmark."""
    place = re.compile(rf"(?<=<!-- {name} -->\n).*(?=<!-- end {name} -->)", re.DOTALL)
    page = place.sub(lambda _: f"\n{figures}\n", FIGURES.read_text(encoding="utf-8"))
    FIGURES.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
