"""The kinds of terrain, read from `seed/terrain/kinds.toml`."""

import tomllib
from dataclasses import dataclass
from typing import Literal

from app.paths import SEED


@dataclass(frozen=True)
class Kind:
    id: str
    name: str
    form: Literal["area", "barrier", "stream", "road"]
    blocks_sight: bool = False
    needs_road: bool = False

    @property
    def has_path(self) -> bool:
        return self.form != "area"

    @property
    def is_route(self) -> bool:
        """A road or a stream, which runs to the table's edges and has no size of its own."""
        return self.form in ("road", "stream")


def _read_kinds() -> dict[str, Kind]:
    entries = tomllib.loads((SEED / "terrain" / "kinds.toml").read_text(encoding="utf-8"))
    return {kind: Kind(id=kind, **entry) for kind, entry in entries.items()}


KINDS = _read_kinds()

BLOCKING = frozenset(kind.id for kind in KINDS.values() if kind.blocks_sight)
"""The kinds that block sight unless an event says otherwise."""
