"""The rules about the terrain as a whole: who lays what, the sectors and the changes."""

import math
from collections.abc import Collection, Iterator, Sequence

from app.errors import Problem
from app.rules.table.checker.pieces import check_pieces, label, roads_in
from app.rules.table.kinds import BLOCKING, KINDS
from app.rules.table.layout import Layout, Piece, apply_edits
from app.rules.table.sectors import SECTORS, Sector, sector_of
from app.rules.terms import SEATS

SECTOR_LIMIT = 3
CHANGE_LIMIT = 2


def check_terrain(layout: Layout, blocking: Collection[str] = BLOCKING) -> list[Problem]:
    size = layout.width, layout.depth
    bare = check_cover(layout.terrain, *size, blocking)
    problems = [
        *_check_who_laid(layout),
        *check_pieces(layout.terrain, *size),
        *bare,
        *check_crowding(layout.terrain, *size),
        *check_changes(layout),
    ]
    if bare and layout.meeting:
        problems.append(Problem("T13", "Nobody may pass until every sector has a sight-blocker."))
    return list(dict.fromkeys(problems))


def by_sector(terrain: Sequence[Piece], width: float, depth: float) -> dict[Sector, list[Piece]]:
    sectors: dict[Sector, list[Piece]] = {sector: [] for sector in SECTORS}
    for piece in terrain:
        if sector := sector_of(piece, width, depth):
            sectors[sector].append(piece)
    return sectors


def bare_sectors(
    terrain: Sequence[Piece], width: float, depth: float, blocking: Collection[str]
) -> list[Sector]:
    return [
        sector
        for sector, pieces in by_sector(terrain, width, depth).items()
        if not any(piece.kind in blocking for piece in pieces)
    ]


def check_cover(
    terrain: Sequence[Piece], width: float, depth: float, blocking: Collection[str]
) -> list[Problem]:
    return [
        Problem("T5", f"The {sector} sector needs a piece that blocks sight.")
        for sector in bare_sectors(terrain, width, depth, blocking)
    ]


def check_crowding(terrain: Sequence[Piece], width: float, depth: float) -> list[Problem]:
    return [
        Problem("T6", f"That makes {len(pieces)} pieces in the {sector} sector. It may hold three.")
        for sector, pieces in by_sector(terrain, width, depth).items()
        if len(pieces) > SECTOR_LIMIT
    ]


def _check_who_laid(layout: Layout) -> Iterator[Problem]:
    defender = layout.seats.defender
    roads = roads_in(layout.terrain)
    for seat in SEATS:
        count, player = sum(road.by == seat for road in roads), f"Player {seat.upper()}"
        if count == 0:
            yield Problem("T1", f"{player} has laid no road. Each player lays one.")
        elif count > 1 and seat != defender:
            yield Problem("T1", f"{player} has laid {count} roads. An Attacker lays one.")
            if layout.meeting:
                yield Problem("T13", "In a meeting engagement each player lays one road.")
    if defender is None:
        return
    if roads and roads[0].by != defender:
        yield Problem("T1", "The Defender lays the first road.")
    for piece in layout.terrain:
        if piece.by != defender and piece not in roads:
            yield Problem(
                "S4", f"The Attacker placed the {label(piece)}: that is one of his changes."
            )


def check_changes(layout: Layout) -> Iterator[Problem]:
    """The Attacker's changes, and the table that they leave (T10, T11)."""
    edits = layout.edits
    if not edits:
        return
    if layout.meeting:
        yield Problem("T13", "A meeting engagement has no Attacker's changes. Take them back.")
    elif len(edits) > CHANGE_LIMIT:
        yield Problem("T10", f"That makes {len(edits)} changes. The Attacker has two.")
    terrain = layout.terrain
    for edit in edits:
        if before := next((piece for piece in terrain if piece.id == edit.target), None):
            yield from _check_change(before, edit.piece)
        terrain = apply_edits(terrain, [edit])
    yield from check_pieces(terrain, layout.width, layout.depth)


def _check_change(before: Piece, after: Piece | None) -> Iterator[Problem]:
    if KINDS[before.kind].form == "road" and (after is None or after.kind != before.kind):
        yield Problem("T11", f"The {label(before)} must stay: a road cannot be removed.")
    if after is not None and not _same_piece(before, after):
        yield Problem("T10", f"The {label(before)} may be moved, but not changed in kind or size.")


def _same_piece(before: Piece, after: Piece) -> bool:
    """Roads and streams are relaid to reach the edges; anything else is only slid and turned."""
    if before.kind != after.kind:
        return False
    if KINDS[before.kind].is_route:
        return True
    old, new = before.shape, after.shape
    return math.isclose(old.length, new.length, rel_tol=0.02, abs_tol=0.1) and math.isclose(
        old.area, new.area, rel_tol=0.02
    )
