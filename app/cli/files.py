"""A file that a command is given."""

from pathlib import Path

from app.errors import Invalid


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte more than the limit, by which its reader knows that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Invalid(f"Cannot read {path}: {error.strerror}.") from error
