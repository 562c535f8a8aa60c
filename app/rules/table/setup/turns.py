"""What a move on a player's own turn does to the position."""

from app.errors import Code, Conflict, Invalid, Problem
from app.rules.table.layout import Layout
from app.rules.table.setup.marker_moves import unplaced, with_edge, with_marker
from app.rules.table.setup.state import Move, Position, Setup
from app.rules.table.setup.steps import MARKER_STEPS, ROAD_STEPS, TERRAIN_STEPS, TEXTS, advance
from app.rules.table.setup.terrain_moves import edit_for, unfinished_terrain, with_edit
from app.rules.terms import Seat, other_seat


def whose_turn(setup: Setup) -> Seat:
    if setup.position.turn is None:
        raise Conflict("Set-up is complete.", code=Code.SETUP_CLOSED)
    return setup.position.turn


def attempt(setup: Setup, move: Move) -> tuple[Layout, list[Problem]]:
    """The table that the move would leave, and the rules that it would break."""
    seat, step = whose_turn(setup), setup.position.step
    if move.op == "done":
        return setup.position.layout, unfinished(setup)
    if step in TERRAIN_STEPS and move.op in ("add", "move", "remove"):
        return with_edit(setup, edit_for(setup, move, seat))
    if step in MARKER_STEPS and move.op in ("marker", "remove"):
        return with_marker(setup, move, seat)
    if step == "edge" and move.op == "edge" and move.edge:
        return with_edge(setup, move.edge, seat), []
    raise Conflict(f"That is not a move of this step: {TEXTS[step].title}.", code=Code.WRONG_STEP)


def unfinished(setup: Setup) -> list[Problem]:
    """Why the player cannot end his step, or pass, yet."""
    position = setup.position
    if position.step == "edge":
        return [Problem("S4", "Choose an edge.")]
    if position.step in MARKER_STEPS:
        waiting = len(unplaced(position.layout, whose_turn(setup)))
        return [Problem("M1", f"{waiting} of three markers still to place.")] if waiting else []
    return unfinished_terrain(setup)


def take_turn(setup: Setup, move: Move) -> Position:
    seat, step = whose_turn(setup), setup.position.step
    layout, problems = attempt(setup, move)
    if problems:
        raise Invalid(problems[0].message, problems)
    opponent = other_seat(seat)
    if step == "pieces":
        passed = move.op == "done"
        return Position(layout=layout, step="last_piece" if passed else step, turn=opponent)
    if step == "markers" and unplaced(layout, opponent):
        return Position(layout=layout, step=step, turn=opponent)
    one_move = step in (*ROAD_STEPS, "last_piece", "edge", "markers")
    if one_move or move.op == "done":
        return advance(setup, layout)
    return Position(layout=layout, step=step, turn=seat)
