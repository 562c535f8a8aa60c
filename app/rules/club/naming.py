"""Which of a person's entries he is named after (R1)."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class _Tied(Protocol):
    @property
    def moved(self) -> bool: ...


_Entry = TypeVar("_Entry", bound=_Tied)


def naming_entry(newest_first: Iterable[_Entry]) -> _Entry:
    """His latest own one. An entry that was moved to him counts only if he has no other."""
    return min(newest_first, key=lambda entry: entry.moved)
