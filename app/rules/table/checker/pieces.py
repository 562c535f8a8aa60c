"""The rules that each piece must keep, whoever placed it and whenever (T2–T4, T7–T9, T14)."""

from collections.abc import Iterator, Sequence

import shapely

from app.errors import Problem
from app.rules.table.checker.geometry import (
    OPPOSITE_EDGES,
    doubles_back,
    edges_at,
    gap_to_road,
    legs,
    smallest_rectangles,
    turn_degrees,
)
from app.rules.table.kinds import KINDS
from app.rules.table.layout import Piece
from app.rules.table.sectors import TOLERANCE
from app.rules.words import inches

WAY_WIDTH = 2
SMALLEST_SIDE, LARGEST_SIDE = 6, 12
BARRIER_LENGTH, BARRIER_WIDTH = 24, 1
ROAD_REACH = 6


def label(piece: Piece) -> str:
    """By its place, since nobody sees its id. The name may be plural, as "the buildings" is."""
    shape = piece.shape
    centre = shape.interpolate(0.5, normalized=True) if piece.path else shape.centroid
    return f"{KINDS[piece.kind].name.lower()} at {round(centre.x)}, {round(centre.y)}"


def roads_in(terrain: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in terrain if KINDS[piece.kind].form == "road"]


def check_pieces(terrain: Sequence[Piece], width: float, depth: float) -> list[Problem]:
    return [problem for piece in terrain for problem in check_piece(piece, terrain, width, depth)]


def check_piece(
    piece: Piece, terrain: Sequence[Piece], width: float, depth: float
) -> Iterator[Problem]:
    """The faults of one piece of `terrain`, which is in the order placed."""
    if not all(
        -TOLERANCE <= x <= width + TOLERANCE and -TOLERANCE <= y <= depth + TOLERANCE
        for x, y in piece.points
    ):
        yield Problem("T14", f"Move the {label(piece)} wholly on to the table.")
    kind = KINDS[piece.kind]
    if kind.form == "area":
        yield from _check_size(piece)
    elif kind.form == "barrier":
        yield from _check_width(piece, "T8", BARRIER_WIDTH)
        if (length := piece.shape.length) > BARRIER_LENGTH + TOLERANCE:
            yield Problem("T8", f"Shorten the {label(piece)} from {inches(length)} to 24″.")
    else:
        yield from _check_width(piece, "T4", WAY_WIDTH)
        if kind.form == "stream":
            yield from _check_stream(piece, width, depth)
        else:
            yield from _check_route(piece, roads_in(terrain[: terrain.index(piece)]), width, depth)
            yield from _check_turns(piece)
    if kind.needs_road:
        yield from _check_near_road(piece, roads_in(terrain))


def _check_size(piece: Piece) -> Iterator[Problem]:
    rectangles = smallest_rectangles(piece)
    if not any(
        short >= SMALLEST_SIDE - TOLERANCE and long <= LARGEST_SIDE + TOLERANCE
        for short, long in rectangles
    ):
        size = " by ".join(map(inches, rectangles[0]))
        yield Problem("T7", f"Make the {label(piece)} between 6″ and 12″ each way, not {size}.")


def _check_width(piece: Piece, rule: str, limit: float) -> Iterator[Problem]:
    if piece.width is not None and piece.width > limit + TOLERANCE:
        yield Problem(
            rule, f"Narrow the {label(piece)} from {inches(piece.width)} to {inches(limit)}."
        )


def _check_stream(stream: Piece, width: float, depth: float) -> Iterator[Problem]:
    source, mouth = (edges_at(stream.points[end], width, depth) for end in (0, -1))
    if not (source and mouth and len(source | mouth) > 1):
        yield Problem("T4", f"The {label(stream)} must run from one edge of the table to another.")


def _check_route(
    road: Piece, earlier: Sequence[Piece], width: float, depth: float
) -> Iterator[Problem]:
    start, end = road.points[0], road.points[-1]
    start_edges, end_edges = edges_at(start, width, depth), edges_at(end, width, depth)
    crosses = any(one in start_edges and other in end_edges for one, other in OPPOSITE_EDGES)
    branches = any(
        far_edges and gap_to_road(shapely.Point(junction), trunk) <= TOLERANCE
        for junction, far_edges in ((start, end_edges), (end, start_edges))
        for trunk in earlier
    )
    if not (crosses or branches):
        branch = ", or from an earlier road to any edge" if earlier else ""
        yield Problem(
            "T2", f"The {label(road)} must run from an edge to the opposite edge{branch}."
        )


def _check_turns(road: Piece) -> Iterator[Problem]:
    runs = legs(road)
    if len(runs) > 2:
        yield Problem("T3", f"The {label(road)} turns {len(runs) - 1} times. It may turn once.")
    elif len(runs) == 2 and doubles_back(*runs):
        degrees = round(turn_degrees(*runs), 2)
        yield Problem("T3", f"The {label(road)} turns by {degrees:g}°. Ease it to 90° or less.")


def _check_near_road(piece: Piece, roads: Sequence[Piece]) -> Iterator[Problem]:
    gap = min((gap_to_road(piece.shape, road) for road in roads), default=None)
    if gap is None or gap > ROAD_REACH + TOLERANCE:
        nearest = "there is none" if gap is None else f"the nearest is {inches(gap)} away"
        yield Problem("T9", f"The {label(piece)} must stand within 6″ of a road; {nearest}.")
