"""The terrain that a club owns, and how it is shared among the tables of a round."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from app.errors import Invalid, Problem
from app.rules.table.generator.shapes import LONGEST, LONGEST_BARRIER, SHORTEST
from app.rules.table.kinds import BLOCKING, KINDS
from app.rules.table.layout import KindId
from app.rules.table.sectors import SECTORS

_SHORTEST_BRANCH = 8
_SHORTEST_BARRIER = 2
_MOST_ON_A_TABLE = 14
"""Three pieces a sector, and the Attacker's two."""

Inches = Annotated[float, Field(ge=0.1, le=10_000, allow_inf_nan=False)]


class Stock(BaseModel):
    """Pieces of one kind and size. Sections of road or stream are laid end to end."""

    model_config = ConfigDict(frozen=True)

    kind: KindId
    length: Inches
    breadth: Inches | None = Field(None, description="If left out, an area piece is square.")
    count: int = Field(1, ge=0, le=1000)


Inventory = Annotated[list[Stock], Field(max_length=200)]


@dataclass(frozen=True)
class Item:
    """One piece that is ready to be placed. The breadth of a wall or hedge is its width."""

    kind: str
    length: float
    breadth: float


@dataclass(frozen=True)
class Box:
    """What one table may use."""

    items: tuple[Item, ...]
    road: float
    stream: float

    @classmethod
    def of(cls, inventory: Sequence[Stock]) -> "Box":
        """A club that lists no roads is taken to have as many as it needs."""
        items = [
            item
            for stock in inventory
            if (item := _usable(stock))
            for _ in range(min(stock.count, _MOST_ON_A_TABLE))
        ]
        lists_roads = any(stock.kind == "road" for stock in inventory)
        road = _run(inventory, "road") if lists_roads else math.inf
        return cls(tuple(items), road, _run(inventory, "stream"))


def shortages(
    inventory: Sequence[Stock],
    tables: int = 1,
    *,
    depth: float = 48,
    blocking: Collection[str] = BLOCKING,
) -> list[Problem]:
    """What the club lacks to lay that many legal tables at once; empty if nothing."""
    problems = []
    laid = "1 table needs" if tables == 1 else f"{tables} tables need"
    blockers = [s for s in inventory if s.kind in blocking and not KINDS[s.kind].is_route]
    owned, needed = sum(s.count for s in blockers if _usable(s)), len(SECTORS) * tables
    if owned < needed:
        kinds = ", ".join(kind.name.lower() for kind in KINDS.values() if kind.id in blocking)
        message = f"{laid} {needed} pieces that block sight ({kinds}), and there are {owned}"
        problems.append(Problem("T5", f"{message}: {needed - owned} short."))
        problems += [_wrong_size(stock) for stock in blockers if not _usable(stock)]
    if any(stock.kind == "road" for stock in inventory):
        each = depth + _SHORTEST_BRANCH
        if min(_deal_run(inventory, "road", tables, tables)[1]) < each:
            owned_run, needed_run = _run(inventory, "road"), each * tables
            lack = f": {needed_run - owned_run:g}″ short" if owned_run < needed_run else ""
            reason = lack or ", in sections too long to share out"
            message = f"{laid} {needed_run:g}″ of road, and there is {owned_run:g}″{reason}."
            problems.append(Problem("T1", message))
    return problems


def require_enough(
    inventory: Sequence[Stock], tables: int, depth: float, blocking: Collection[str]
) -> None:
    if problems := shortages(inventory, tables, depth=depth, blocking=blocking):
        message = f"There is not enough terrain. {problems[0].message}"
        raise Invalid(message, problems, field="inventory")


def share_inventory(
    inventory: Sequence[Stock],
    tables: int,
    *,
    depth: float = 48,
    blocking: Collection[str] = BLOCKING,
) -> list[list[Stock]]:
    """Deal the club's terrain out, a share for each table, or refuse with what is short."""
    if tables < 1:
        return []
    require_enough(inventory, tables, depth, blocking)
    # Streams go to as many tables as can have one that reaches right across.
    watered = min(tables, int(_run(inventory, "stream") // (depth * 1.35)))
    shares = _deal_run(inventory, "road", tables, tables)[0]
    for share, stream in zip(
        shares, _deal_run(inventory, "stream", tables, watered)[0], strict=True
    ):
        share += stream
    # One deal round the tables, sight-blockers first, so that no table gets two more than another.
    pieces = [stock for stock in inventory if _usable(stock)]
    pieces.sort(key=lambda stock: (stock.kind not in blocking, stock.kind, -stock.length))
    dealt = 0
    for stock in pieces:
        each, extra = divmod(stock.count, tables)
        for table, share in enumerate(shares):
            if count := each + ((table - dealt) % tables < extra):
                share.append(stock.model_copy(update={"count": count}))
        dealt += stock.count
    return shares


def _deal_run(
    inventory: Iterable[Stock], kind: str, tables: int, served: int
) -> tuple[list[list[Stock]], list[float]]:
    """Share sections among the first `served` tables: what each table gets, and its inches."""
    shares: list[list[Stock]] = [[] for _ in range(tables)]
    runs = [0.0] * tables
    sections = [stock for stock in inventory if stock.kind == kind and served]
    for stock in sorted(sections, key=lambda stock: -stock.length):
        each, extra = divmod(stock.count, served)
        for place, table in enumerate(sorted(range(served), key=runs.__getitem__)):
            if count := each + (place < extra):
                shares[table].append(stock.model_copy(update={"count": count}))
                runs[table] += count * stock.length
    return shares, runs


def _run(inventory: Iterable[Stock], kind: str) -> float:
    return sum(stock.length * stock.count for stock in inventory if stock.kind == kind)


def _usable(stock: Stock) -> Item | None:
    """None for a road or stream, and for a size that the rules do not allow."""
    if KINDS[stock.kind].is_route:
        return None
    if KINDS[stock.kind].form == "barrier":
        width, length = sorted((stock.length, stock.breadth or 0.5))
        fits = _SHORTEST_BARRIER <= length <= LONGEST_BARRIER and width <= 1
        return Item(stock.kind, length, width) if fits else None
    breadth, length = sorted((stock.length, stock.breadth or stock.length))
    return Item(stock.kind, length, breadth) if breadth >= SHORTEST and length <= LONGEST else None


def _wrong_size(stock: Stock) -> Problem:
    kind = KINDS[stock.kind]
    if kind.form == "barrier":
        limit = "it must be 2″ to 24″ long and at most 1″ wide"
        return Problem("T8", f"{kind.name} of {stock.length:g}″ cannot be used: {limit}.")
    size = f"{stock.length:g}″ × {stock.breadth or stock.length:g}″"
    return Problem("T7", f"{kind.name} of {size} cannot be used: a piece is 6″ to 12″ each way.")
