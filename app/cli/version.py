"""`adjutant --version`."""

import tomllib
from importlib import metadata

from app.paths import PROJECT


def version() -> str:
    """`start.py` runs a checkout without installing it, so that has no metadata to ask."""
    if PROJECT.is_file():
        return str(tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["version"])
    return metadata.version("adjutant")
