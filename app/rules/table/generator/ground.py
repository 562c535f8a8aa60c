"""A table while it is being laid."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import cast

import numpy as np
import shapely

from app.rules.table.generator.geometry import Frame, along, corners, path_length, rounded
from app.rules.table.kinds import KINDS
from app.rules.table.layout import Layout, Piece, Point
from app.rules.table.sectors import Sector, sector_at
from app.rules.terms import Seat

_OFF_THE_LINE = 0.5
"""A centre is kept this far from a dividing line, so that a tape cannot change its sector."""


@dataclass(frozen=True, eq=False)
class Feature:
    """A piece that has no id or owner yet, and that remembers its geometry."""

    kind: str
    points: list[Point]
    width: float = 0
    """Of a path; 0 for an outline."""

    @classmethod
    def of(cls, piece: Piece) -> "Feature":
        return cls(piece.kind, piece.points, piece.width or 0)

    def rounded(self) -> "Feature":
        """As it will be stored, to the hundredth of an inch."""
        return Feature(self.kind, rounded(self.points), self.width)

    @cached_property
    def shape(self) -> shapely.Geometry:
        # numpy reads a flat run of numbers several times faster than a list of pairs.
        points = np.fromiter(chain.from_iterable(self.points), float).reshape(-1, 2)
        make = shapely.linestrings if self.width else shapely.polygons
        return cast(shapely.Geometry, make(points))

    @cached_property
    def footprint(self) -> shapely.Geometry:
        """The ground that it covers."""
        if self.width:
            return shapely.buffer(self.shape, self.width / 2, cap_style="flat")
        return self.shape

    @cached_property
    def centre(self) -> Point:
        """The point that decides its sector."""
        if self.form == "stream":
            return along(self.points, self.run / 2)[0]
        return corners(shapely.centroid(self.shape))[0]

    @cached_property
    def frame(self) -> Frame:
        return Frame.around(self.shape)

    @cached_property
    def run(self) -> float:
        return path_length(self.points)

    @cached_property
    def form(self) -> str:
        return KINDS[self.kind].form

    @cached_property
    def stations(self) -> list[tuple[Point, float]]:
        """A point every two inches along a path, with its bearing there."""
        return [along(self.points, distance) for distance in range(1, int(self.run), 2)]

    @cached_property
    def discs(self) -> tuple[list[Point], float]:
        """The centres and the radius of discs that roughly fill it."""
        if self.width:
            return [point for point, _ in self.stations] or self.points, self.width / 2
        return [self.frame.centre], self.frame.breadth / 2

    def piece(self, piece_id: str, by: Seat) -> Piece:
        if self.width:
            return Piece(id=piece_id, kind=self.kind, by=by, path=self.points, width=self.width)
        return Piece(id=piece_id, kind=self.kind, by=by, outline=self.points)


@dataclass
class Ground:
    width: float
    depth: float
    features: list[Feature] = field(default_factory=list)

    @classmethod
    def of(cls, layout: Layout) -> "Ground":
        return cls(layout.width, layout.depth, [Feature.of(p) for p in layout.final_terrain])

    def with_features(self, features: Iterable[Feature]) -> "Ground":
        return Ground(self.width, self.depth, list(features))

    def of_form(self, *forms: str) -> list[Feature]:
        return [feature for feature in self.features if feature.form in forms]

    def sector_at(self, point: Point) -> Sector:
        return sector_at(point, self.width, self.depth)

    def in_sector(self, sector: Sector) -> list[Feature]:
        """The pieces that count there under T6."""
        counted = self.of_form("area", "barrier", "stream")
        return [feature for feature in counted if self.sector_at(feature.centre) == sector]

    def clear_of_dividers(self, point: Point) -> bool:
        return min(abs(point[0] - self.width / 2), abs(point[1] - self.depth / 2)) >= _OFF_THE_LINE

    def inset(self, point: Point) -> float:
        """The distance to the nearest edge, negative off the table."""
        return min(point[0], self.width - point[0], point[1], self.depth - point[1])

    def holds(self, points: Iterable[Point], margin: float = 0) -> bool:
        east, north = self.width - margin, self.depth - margin
        return all(margin <= x <= east and margin <= y <= north for x, y in points)

    def crossings(self, form: str) -> list[Point]:
        """Where roads meet earlier roads (junctions) or streams (bridges)."""
        roads = self.of_form("road")
        found: list[Point] = []
        for index, road in enumerate(roads):
            for other in roads[:index] if form == "road" else self.of_form(form):
                met = corners(shapely.intersection(road.shape, other.shape))
                found += met
                branches = form == "road" and not met
                if branches and shapely.dwithin(other.shape, shapely.Point(road.points[0]), 1):
                    found.append(road.points[0])
        return found
