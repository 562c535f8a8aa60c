"""Where a piece or a marker may go, for the editor to shade."""

from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.table.checker.markers import (
    EDGE_MARGIN,
    FORWARD_DEPTH,
    MARKERS_IN_A_SECTOR,
    forward_range,
    is_forward,
)
from app.rules.table.checker.pieces import ROAD_REACH, roads_in
from app.rules.table.checker.terrain import SECTOR_LIMIT, by_sector
from app.rules.table.kinds import KINDS
from app.rules.table.layout import Layout, Piece, Point
from app.rules.table.sectors import SECTORS, sector_at, sector_bounds
from app.rules.table.setup.state import Setup
from app.rules.table.values import MARKERS_EACH
from app.rules.terms import Seat

_EDGE_BAND = 1


def rings(region: BaseGeometry) -> list[list[Point]]:
    """The region's boundaries, to be filled by the even-odd rule."""
    return [
        [(round(x, 2), round(y, 2)) for x, y in ring.coords]
        for ring in shapely.get_rings(shapely.get_parts(region))
    ]


def marker_region(setup: Setup, seat: Seat, marker_id: str) -> BaseGeometry:
    layout = setup.position.layout
    width, depth = layout.width, layout.depth
    others = [m for m in layout.markers if m.owner == seat and m.id != marker_id]
    forward = sum(is_forward(marker, layout) for marker in others)
    to_come = MARKERS_EACH - len(others) - 1
    fewest, most = forward_range(layout.seats[seat], setup.attacker_forward)
    bands = []
    if forward < most:
        bands.append((depth - FORWARD_DEPTH, depth))
    if forward + to_come >= fewest:
        bands.append((0, depth / 2))
    if layout.seats[seat].edge == "north":
        bands = [(depth - far, depth - near) for near, far in bands]
    used = [sector_at(marker.at, width, depth) for marker in others if marker.at]
    sectors = [
        shapely.box(*sector_bounds(sector, width, depth))
        for sector in SECTORS
        if used.count(sector) < MARKERS_IN_A_SECTOR
    ]
    return (
        shapely.union_all([shapely.box(0, south, width, north) for south, north in bands])
        & shapely.union_all(sectors)
        & shapely.box(EDGE_MARGIN, EDGE_MARGIN, width - EDGE_MARGIN, depth - EDGE_MARGIN)
    )


def piece_region(setup: Setup, piece: Piece) -> BaseGeometry:
    """Where the ends of a road or stream may lie, or the centre of any other piece."""
    layout = setup.position.layout
    others = [other for other in layout.final_terrain if other.id != piece.id]
    table = shapely.box(0, 0, layout.width, layout.depth)
    kind = KINDS[piece.kind]
    if kind.is_route:
        trunks = roads_in(others) if kind.form == "road" else []
        ends = [road.shape.buffer((road.width or 0) / 2) for road in trunks]
        return shapely.union_all([table.exterior.buffer(_EDGE_BAND), *ends]) & table

    shape = piece.shape
    offsets = shapely.get_coordinates(shape.convex_hull) - shapely.get_coordinates(shape.centroid)
    low, high = -offsets.min(axis=0), (layout.width, layout.depth) - offsets.max(axis=0)
    if (low >= high).any():
        return shapely.Polygon()
    region: BaseGeometry = shapely.box(low[0], low[1], high[0], high[1])
    if setup.position.step != "changes":
        region &= _sectors_with_room(layout, others, piece.kind, setup.blocking)
    if kind.needs_road:
        # Sweeping the reflected piece along a road gives every centre at which it would touch it.
        region &= shapely.union_all(
            [
                shapely.MultiPoint(np.vstack([start - offsets, end - offsets])).convex_hull.buffer(
                    ROAD_REACH + (road.width or 0) / 2
                )
                for road in roads_in(others)
                for start, end in pairwise(np.array(road.points))
            ]
        )
    return region


def _sectors_with_room(
    layout: Layout, terrain: list[Piece], kind: str, blocking: list[str]
) -> BaseGeometry:
    def has_room(pieces: list[Piece]) -> bool:
        covered = kind in blocking or any(piece.kind in blocking for piece in pieces)
        return len(pieces) < (SECTOR_LIMIT if covered else SECTOR_LIMIT - 1)

    return shapely.union_all(
        [
            shapely.box(*sector_bounds(sector, layout.width, layout.depth))
            for sector, pieces in by_sector(terrain, layout.width, layout.depth).items()
            if has_room(pieces)
        ]
    )
