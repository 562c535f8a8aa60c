"""Placing objective markers on ground worth fighting for (M2 to M8)."""

import math
from collections import Counter
from dataclasses import dataclass
from random import Random

from app.rules.table.generator.ground import Ground
from app.rules.table.layout import Layout, Marker, Point
from app.rules.table.sectors import TOLERANCE
from app.rules.table.values import MARKERS_EACH, marker_ids
from app.rules.terms import SEATS, Seat, other_seat

_FORWARD = 24
_FROM_EDGES = 6
_MOST_IN_A_SECTOR = 2
_EXIT_CHANCE = 0.25
_SPARE = 1
"""Kept inside each limit, so that a marker laid with a tape is still legal."""
_CONTESTED = 10
"""V2: nearer than this, one stand could contest two markers."""
_WORTH: dict[str, float] = {
    "buildings": 7,
    "hill": 6,
    "light_woods": 4,
    "forest": 4,
    "orchard": 4,
    "field": 3,
}

Landmark = tuple[Point, float]


@dataclass(frozen=True)
class Landmarks:
    prizes: list[Landmark]
    water: list[Point]
    """Points along the streams, where no marker should lie."""


def distance_from_edge(layout: Layout, seat: Seat, at: Point | None) -> float:
    """From a player's own edge. A marker off the table is the whole depth away."""
    if at is None:
        return layout.depth
    return at[1] if layout.seats[seat].edge == "south" else layout.depth - at[1]


def landmarks(ground: Ground) -> Landmarks:
    """Villages, hills, bridgeheads and junctions, each with how much it draws a marker."""
    found = [(feature.centre, _WORTH.get(feature.kind, 0)) for feature in ground.of_form("area")]
    stations = [point for road in ground.of_form("road") for point, _ in road.stations]
    for bridge in ground.crossings("stream"):
        found += [(point, 6) for point in stations if 3 < math.dist(point, bridge) <= 5]
    found += [(junction, 5) for junction in ground.crossings("road")]
    water = [point for stream in ground.of_form("stream") for point, _ in stream.stations]
    return Landmarks(found, water)


def exit_markers(layout: Layout, rng: Random) -> list[Marker]:
    """Now and then, one for each Attacker (M7): in a meeting engagement for both or neither."""
    if rng.random() >= _EXIT_CHANCE:
        return []
    return [
        Marker(id=marker_ids(seat)[-1], owner=seat, at=None)
        for seat in SEATS
        if layout.seats[seat].role == "attacker" and layout.seats[seat].aggression > 0
    ]


def next_marker(layout: Layout, seat: Seat, sites: Landmarks, rng: Random) -> Marker:
    """One more marker for the seat, with no value. Its full Aggression goes forward first."""
    own = [marker for marker in layout.markers if marker.owner == seat]
    gone = [distance_from_edge(layout, seat, marker.at) for marker in own]
    forward_line = layout.depth - _FORWARD
    forward = sum(distance >= forward_line - TOLERANCE for distance in gone)
    if forward < layout.seats[seat].aggression:
        near, far = forward_line + _SPARE, layout.depth - _FROM_EDGES - _SPARE
    else:
        near, far = _FROM_EDGES + _SPARE, min(layout.depth / 2, forward_line) - _SPARE

    aim, keenness = near + (far - near) * rng.uniform(0.3, 0.7), 0.25
    theirs = [
        distance_from_edge(layout, marker.owner, marker.at)
        for marker in layout.markers
        if marker.owner == other_seat(seat)
    ]
    if layout.meeting and len(theirs) > len(gone):
        # Keep level with the opponent, so that neither has further to go in all.
        aim = sum(theirs[: len(gone) + 1]) - sum(gone)
        keenness = 3 if len(gone) == MARKERS_EACH - 1 else 0.5

    ground = Ground(layout.width, layout.depth)
    taken = [marker.at for marker in layout.markers if marker.at]
    filled = Counter(ground.sector_at(marker.at) for marker in own if marker.at)
    shared = Counter(ground.sector_at(at) for at in taken)
    west, east = _FROM_EDGES + _SPARE, layout.width - _FROM_EDGES - _SPARE

    def is_open(at: Point) -> bool:
        return (
            west <= at[0] <= east
            and near <= distance_from_edge(layout, seat, at) <= far
            and ground.clear_of_dividers(at)
            and filled[ground.sector_at(at)] < _MOST_IN_A_SECTOR
        )

    def crowding(at: Point) -> int:
        """By how many a marker here would break M6's stricter reading, of two in all."""
        return max(0, shared[ground.sector_at(at)] + 1 - _MOST_IN_A_SECTOR)

    def appeal(option: Landmark) -> float:
        at, worth = option
        room = min([layout.width / 4.5, *(math.dist(at, other) for other in taken)])
        elbow_room = 0.7 * room + 1.5 * min(room, _CONTESTED)
        off_aim = abs(distance_from_edge(layout, seat, at) - aim)
        on_the_flank = abs(at[0] / layout.width - 0.5)
        return worth + elbow_room - keenness * off_aim - 5 * on_the_flank + rng.random()

    # Open ground is offered right across the table, so some sector always has room (M6).
    open_ground: list[Landmark] = []
    for column in range(24):
        out = rng.uniform(near, far) if column % 2 else min(max(aim, near), far)
        y = out if layout.seats[seat].edge == "south" else layout.depth - out
        open_ground.append(((west + (east - west) * (column + rng.random()) / 24, y), 0))
    options = [
        ((round(x * 2) / 2, round(y * 2) / 2), w) for (x, y), w in sites.prizes + open_ground
    ]
    options = [option for option in options if is_open(option[0])]
    least = min(crowding(at) for at, _ in options)
    ranked = [at for at, _ in sorted(options, key=appeal) if crowding(at) == least]
    dry = (at for at in reversed(ranked) if all(math.dist(at, wet) > 2.5 for wet in sites.water))
    at = next(dry, ranked[-1])
    ids = {marker.id for marker in layout.markers}
    marker_id = next(id_ for id_ in marker_ids(seat) if id_ not in ids)
    return Marker(id=marker_id, owner=seat, at=at)
