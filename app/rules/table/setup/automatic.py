"""“Finish my step for me”: the generator's suggestions, keeping what the player has done."""

from collections.abc import Iterator
from random import Random

from app.errors import Code, Conflict
from app.rules.table.checker.pieces import roads_in
from app.rules.table.checker.terrain import bare_sectors, by_sector
from app.rules.table.generator import suggest_edge, suggest_markers, suggest_piece, suggest_road
from app.rules.table.layout import Piece
from app.rules.table.setup.marker_moves import unplaced
from app.rules.table.setup.state import Move, Setup, Sketch
from app.rules.table.setup.steps import MARKER_STEPS, ROAD_STEPS
from app.rules.table.setup.terrain_moves import FIXED_ROADS
from app.rules.table.setup.turns import attempt, whose_turn

_TRIES = 10
_PIECES_A_SECTOR = 2


def next_move(setup: Setup, rng: Random) -> Move:
    """One legal move towards the end of the current player's step."""
    for _ in range(_TRIES):
        for move in _suggestions(setup, rng):
            if not attempt(setup, move)[1]:
                return move
    raise Conflict(
        "Adjutant found no legal move. Make this one yourself, or undo.", code=Code.NO_LEGAL_MOVE
    )


def _suggestions(setup: Setup, rng: Random) -> Iterator[Move]:
    """Best first; ending the step comes last."""
    layout, step, seat = setup.position.layout, setup.position.step, whose_turn(setup)
    if step == "edge":
        yield Move(op="edge", edge=suggest_edge(layout, setup.blocking))
    elif step in MARKER_STEPS and unplaced(layout, seat):
        yield Move(op="marker", at=suggest_markers(layout, seat, rng)[0].at)
        return
    elif step in ROAD_STEPS or (step == "draw" and len(roads_in(layout.terrain)) < FIXED_ROADS):
        yield _add(suggest_road(layout, seat, rng))
    elif step in ("terrain", "pieces", "draw"):
        yield from map(_add, _wanted_pieces(setup, rng))
    yield Move(op="done")


def _wanted_pieces(setup: Setup, rng: Random) -> Iterator[Piece]:
    """A sight-blocker for each bare sector, then something more for each thin one."""
    layout, seat = setup.position.layout, whose_turn(setup)
    size = layout.width, layout.depth
    for sector in bare_sectors(layout.terrain, *size, setup.blocking):
        if piece := suggest_piece(
            layout, seat, sector, rng, among=setup.blocking, theme=setup.theme
        ):
            yield piece
    for sector, pieces in by_sector(layout.terrain, *size).items():
        if len(pieces) < _PIECES_A_SECTOR and (
            piece := suggest_piece(layout, seat, sector, rng, theme=setup.theme)
        ):
            yield piece


def _add(piece: Piece) -> Move:
    return Move(op="add", piece=Sketch.model_validate(piece.model_dump()))
