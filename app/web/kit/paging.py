"""A long list of people, a page at a time, with a search by name."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol

from fastapi import Depends, Query

from app.rules.names import NAME_LIMIT
from app.rules.spelling import is_found

PAGE = 100


class Named(Protocol):
    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class Found:
    rows: list[tuple[int, Any]]
    """Each with its place in the whole list."""
    typed: str
    number: int
    pages: int
    is_long: bool
    longest_search = NAME_LIMIT


@dataclass(frozen=True)
class _Paging:
    q: Annotated[str, Query(max_length=NAME_LIMIT)] = ""
    page: Annotated[int, Query(ge=1, le=10**6)] = 1

    def of(self, everyone: Sequence[Named]) -> Found:
        typed = self.q.strip()
        rows = [(at, x) for at, x in enumerate(everyone, 1) if not typed or is_found(typed, x.name)]
        pages = max(1, math.ceil(len(rows) / PAGE))
        number = min(self.page, pages)
        shown = rows[(number - 1) * PAGE : number * PAGE]
        return Found(shown, typed, number, pages, len(everyone) > PAGE // 5)


Paging = Annotated[_Paging, Depends()]
