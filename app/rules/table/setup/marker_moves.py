"""Choosing an edge, and placing and lifting markers."""

from app.errors import Code, Conflict, Invalid, Problem
from app.rules.table.checker.markers import check_placed
from app.rules.table.layout import Edge, Layout, Marker
from app.rules.table.roles import other_edge, seats_for
from app.rules.table.setup.state import Move, Setup
from app.rules.table.values import marker_ids
from app.rules.terms import SEATS, Seat


def unplaced(layout: Layout, seat: Seat) -> list[str]:
    placed = {marker.id for marker in layout.markers}
    return [id_ for id_ in marker_ids(seat) if id_ not in placed]


def without_markers(layout: Layout, ids: list[str]) -> Layout:
    return layout.model_copy(update={"markers": [m for m in layout.markers if m.id not in ids]})


def marker_for(setup: Setup, move: Move, seat: Seat) -> str:
    """The id of the marker that a move concerns, or a refusal if the player cannot touch it."""
    waiting = unplaced(setup.position.layout, seat)
    if move.id is None:
        if not waiting:
            raise Conflict(
                "All three markers are placed. Say which one to move.", code=Code.WRONG_STEP
            )
        return waiting[0]
    if move.id not in marker_ids(seat):
        raise Invalid(f"This player's markers are {', '.join(marker_ids(seat))}.", field="id")
    if setup.position.step == "markers" and (move.op == "remove" or move.id not in waiting):
        raise Conflict(
            "Markers are placed in turn (M8), and stay where they were put.", code=Code.WRONG_STEP
        )
    return move.id


def with_marker(setup: Setup, move: Move, seat: Seat) -> tuple[Layout, list[Problem]]:
    """The table with the marker placed or lifted, and the rules that it would break."""
    id_ = marker_for(setup, move, seat)
    layout = without_markers(setup.position.layout, [id_])
    if move.op == "remove":
        return layout, []
    markers = sorted([*layout.markers, Marker(id=id_, owner=seat, at=move.at)], key=lambda m: m.id)
    layout = layout.model_copy(update={"markers": markers})
    return layout, list(check_placed(layout, seat, setup.attacker_forward))


def with_edge(setup: Setup, edge: Edge, seat: Seat) -> Layout:
    """Markers already on the table change sides with their owners, if they legally can.

    In a meeting engagement they are all lifted, to be placed in turn again (M8).
    """
    layout = setup.position.layout
    if layout.meeting:
        layout = layout.model_copy(update={"markers": []})
    if layout.seats[seat].edge == edge:
        return layout
    a, b = layout.seats.a, layout.seats.b
    mirrored = [
        m.model_copy(update={"at": m.at and (m.at[0], round(layout.depth - m.at[1], 3))})
        for m in layout.markers
    ]
    seats = seats_for(a.aggression, b.aggression, other_edge(a.edge))
    layout = layout.model_copy(update={"seats": seats, "markers": mirrored})
    for owner in SEATS:
        if any(check_placed(layout, owner, setup.attacker_forward)):
            layout = without_markers(layout, marker_ids(owner))
    return layout
