"""Where objective markers may lie and what they may be worth (M1–M7)."""

from collections import Counter
from collections.abc import Iterator

from app.errors import Problem
from app.rules.table.layout import AttackerForward, Layout, Marker, SeatSetup
from app.rules.table.sectors import TOLERANCE, sector_at
from app.rules.table.values import MARKER_VALUES, MARKERS_EACH
from app.rules.terms import SEATS, Seat
from app.rules.words import inches

FORWARD_DEPTH = 24
EDGE_MARGIN = 6
MARKERS_IN_A_SECTOR = 2


def check_markers(layout: Layout, attacker_forward: AttackerForward) -> Iterator[Problem]:
    for seat in SEATS:
        count = sum(marker.owner == seat for marker in layout.markers)
        if count != MARKERS_EACH:
            yield Problem("M1", f"Player {seat.upper()} needs three markers, and has {count}.")
        yield from check_placed(layout, seat, attacker_forward)


def forward_range(seat: SeatSetup, attacker_forward: AttackerForward) -> tuple[int, int]:
    """The fewest and the most markers that a player puts forward (M2, M3)."""
    exact = seat.role == "defender" or attacker_forward == "exactly"
    return seat.aggression if exact else 0, seat.aggression


def is_forward(marker: Marker, layout: Layout) -> bool:
    return marker.at is None or (
        layout.depth - _from_own_edge(marker.at[1], marker.owner, layout)
        <= FORWARD_DEPTH + TOLERANCE
    )


def check_placed(
    layout: Layout, seat: Seat, attacker_forward: AttackerForward
) -> Iterator[Problem]:
    """The faults in a player's markers so far that no marker still to come could mend."""
    markers = [marker for marker in layout.markers if marker.owner == seat]
    values = [marker.value for marker in markers if marker.value is not None]
    if len(set(values)) < len(values) or not set(values) <= set(MARKER_VALUES):
        yield Problem("M1", "A player's markers are worth 1, 2 and 3: one of each.")
    for marker in markers:
        yield from _check_place(marker, layout)
    yield from _check_forward(markers, layout, seat, attacker_forward)
    sectors = Counter(sector_at(m.at, layout.width, layout.depth) for m in markers if m.at)
    for sector, count in sectors.items():
        if count > MARKERS_IN_A_SECTOR:
            message = f"That makes {count} of a player's markers in the {sector}. A sector takes 2."
            yield Problem("M6", message)
    off_table = sum(marker.at is None for marker in markers)
    if off_table and layout.seats[seat].role == "defender":
        yield Problem("M7", "Only an Attacker can put a marker off the table.")
    elif off_table > 1:
        yield Problem("M7", "Only one of an Attacker's markers can lie off the table.")


def _from_own_edge(y: float, seat: Seat, layout: Layout) -> float:
    return y if layout.seats[seat].edge == "south" else layout.depth - y


def _check_place(marker: Marker, layout: Layout) -> Iterator[Problem]:
    if marker.at is None:
        return
    (x, y), name = marker.at, f"Marker {marker.id.upper()}"
    gap = min(x, y, layout.width - x, layout.depth - y)
    if gap < EDGE_MARGIN - TOLERANCE:
        place = f"{inches(gap)} from an edge" if gap >= 0 else "beyond an edge"
        yield Problem("M5", f"{name} is {place}. Keep it at least 6″ inside.")
    at_home = _from_own_edge(y, marker.owner, layout) <= layout.depth / 2 + TOLERANCE
    if not at_home and not is_forward(marker, layout):
        yield Problem(
            "M4",
            f"{name} must lie in its owner's half, or within 24″ of the enemy's edge.",
        )


def _check_forward(
    markers: list[Marker], layout: Layout, seat: Seat, attacker_forward: AttackerForward
) -> Iterator[Problem]:
    setup = layout.seats[seat]
    fewest, most = forward_range(setup, attacker_forward)
    forward = sum(is_forward(marker, layout) for marker in markers)
    to_come = max(0, MARKERS_EACH - len(markers))
    if forward > most or forward + to_come < fewest:
        yield Problem(
            "M2" if setup.role == "defender" else "M3",
            f"With Aggression {most}, the {setup.edge} {setup.role.title()} puts "
            f"{'exactly' if fewest == most else 'at most'} {most} forward (within 24″ of the "
            f"enemy's edge). That is too {'many' if forward > most else 'few'}.",
        )
