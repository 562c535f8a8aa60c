"""Where the files that ship with Adjutant are: inside an installed package, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

MIGRATIONS = _ROOT / "migrations"
SEED = _ROOT / "seed"
TEMPLATES = _ROOT / "templates"
STATIC = _PACKAGE / "web" / "static"
PROJECT = _ROOT / "pyproject.toml"
"""Only a checkout has it."""
