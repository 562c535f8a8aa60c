"""The measurements that the terrain rules speak of."""

import math
from itertools import pairwise

import numpy as np
import shapely

from app.rules.table.layout import Piece, Point
from app.rules.table.sectors import TOLERANCE

OPPOSITE_EDGES = (("west", "east"), ("east", "west"), ("south", "north"), ("north", "south"))


def edges_at(point: Point, width: float, depth: float) -> set[str]:
    """The table edges that a point lies on: two at a corner."""
    x, y = point
    gaps = {"west": x, "east": width - x, "south": y, "north": depth - y}
    return {edge for edge, gap in gaps.items() if abs(gap) <= TOLERANCE}


def smallest_rectangles(piece: Piece) -> list[tuple[float, float]]:
    """Short and long side of the least-area rectangle around an outline, and of any that tie.

    Such a rectangle always has a side along the convex hull, so each hull side is tried.
    """
    hull = shapely.get_coordinates(piece.shape.convex_hull)
    sides = np.diff(hull, axis=0)
    along = sides / np.hypot(*sides.T)[:, None]
    across = along[:, ::-1] * (-1, 1)
    lengths, breadths = np.ptp(hull @ along.T, axis=0), np.ptp(hull @ across.T, axis=0)
    areas = lengths * breadths
    least = areas <= areas.min() * (1 + 1e-6)
    return [
        (float(min(pair)), float(max(pair)))
        for pair in zip(lengths[least], breadths[least], strict=True)
    ]


def legs(piece: Piece) -> list[Point]:
    """A path's straight runs as vectors. A point in line with its neighbours is no turn."""
    corners = piece.shape.simplify(TOLERANCE, preserve_topology=False).coords
    return [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(corners)]


def turn_degrees(first: Point, second: Point) -> float:
    cross = first[0] * second[1] - first[1] * second[0]
    return abs(math.degrees(math.atan2(cross, first[0] * second[0] + first[1] * second[1])))


def doubles_back(first: Point, second: Point) -> bool:
    """Whether the shorter leg ends more than the tolerance beyond a right angle."""
    dot = first[0] * second[0] + first[1] * second[1]
    return dot < -TOLERANCE * max(math.hypot(*first), math.hypot(*second))


def gap_to_road(shape: shapely.Geometry, road: Piece) -> float:
    """The distance to the roadside; negative on the road."""
    return float(shapely.distance(shape, road.shape)) - (road.width or 0) / 2
