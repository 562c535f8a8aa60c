"""Adding, moving and removing pieces, in whichever step allows it."""

from pydantic import ValidationError

from app.errors import Code, Conflict, Invalid, Problem
from app.rules.table.checker.pieces import check_pieces, roads_in
from app.rules.table.checker.terrain import (
    SECTOR_LIMIT,
    bare_sectors,
    by_sector,
    check_changes,
    check_cover,
    check_crowding,
)
from app.rules.table.kinds import KINDS
from app.rules.table.layout import Edit, Layout, Piece, apply_edits
from app.rules.table.setup.state import Move, Setup, Step
from app.rules.table.setup.steps import ROAD_STEPS, TERRAIN_STEPS
from app.rules.terms import Seat
from app.rules.words import fault_reason

MOST_ROADS = 12
FIXED_ROADS = 2
"""The first two pieces of the terrain are the players' own roads, laid in earlier steps."""


def kinds_allowed(step: Step) -> list[str]:
    roads = [kind.id for kind in KINDS.values() if kind.form == "road"]
    if step in ROAD_STEPS:
        return roads
    if step in ("pieces", "last_piece"):
        return [kind for kind in KINDS if kind not in roads]
    return list(KINDS) if step in TERRAIN_STEPS else []


def movable_pieces(setup: Setup) -> list[str]:
    layout = setup.position.layout
    movable = {
        "terrain": layout.terrain[FIXED_ROADS:],
        "changes": layout.final_terrain,
        "draw": layout.terrain,
    }
    return [piece.id for piece in movable.get(setup.position.step, [])]


def edit_for(setup: Setup, move: Move, seat: Seat) -> Edit:
    """The move as a change to the terrain, or a refusal if this step has no such move."""
    layout = setup.position.layout
    if move.op != "add" and move.id not in movable_pieces(setup):
        if move.id not in {piece.id for piece in layout.final_terrain}:
            raise Invalid("That piece is not on the table.", field="id")
        raise Conflict(
            "That piece was placed in an earlier turn, and stays where it is.", code=Code.WRONG_STEP
        )
    if move.op == "remove" or move.piece is None:
        return Edit(op="remove", id=move.id)
    if move.op == "add" and move.piece.kind not in kinds_allowed(setup.position.step):
        raise Conflict(
            f"This is not the step for placing {KINDS[move.piece.kind].name.lower()}.",
            code=Code.WRONG_STEP,
        )
    old = next((p for p in layout.final_terrain if move.op == "move" and p.id == move.id), None)
    id_, by = (old.id, old.by) if old else (layout.new_piece_id(), seat)
    try:
        piece = Piece(id=id_, by=by, **move.piece.model_dump())
    except ValidationError as error:
        # The id is Adjutant's own, and means nothing to the player.
        cause = fault_reason(error.errors()[0]).replace(f" '{id_}'", "")
        raise Invalid(f"{cause}.", field="piece") from None
    return Edit(op="move" if old else "add", piece=piece)


def with_edit(setup: Setup, edit: Edit) -> tuple[Layout, list[Problem]]:
    """The table after the edit, and the rules that it would break."""
    layout, step = setup.position.layout, setup.position.step
    if step == "changes":
        layout = layout.model_copy(update={"edits": _merged(layout, edit)})
        return layout, list(check_changes(layout))
    if layout.edits:
        raise Conflict(
            "The Attacker has made his changes, so the terrain is settled.", code=Code.WRONG_STEP
        )
    terrain = apply_edits(layout.terrain, [edit])
    size = layout.width, layout.depth
    problems = [*check_pieces(terrain, *size), *check_crowding(terrain, *size)]
    sectors = by_sector(terrain, *size)
    problems += [
        Problem(
            "T13" if step in ("pieces", "last_piece") else "T5",
            f"The third piece in the {sector} sector must block sight, as the others do not.",
        )
        for sector in bare_sectors(terrain, *size, setup.blocking)
        if len(sectors[sector]) == SECTOR_LIMIT
    ]
    roads = len(roads_in(terrain))
    if step == "draw" and roads > FIXED_ROADS:
        problems.append(Problem("T13", "A kept table has two roads, to suit every kind of game."))
    elif roads > MOST_ROADS:
        problems.append(Problem("T1", f"Adjutant draws at most {MOST_ROADS} roads on a table."))
    return layout.model_copy(update={"terrain": terrain}), problems


def _merged(layout: Layout, edit: Edit) -> list[Edit]:
    """Second thoughts about one piece replace the first, and cost no further change."""
    edits = [earlier for earlier in layout.edits if earlier.target != edit.target]
    if any(piece.id == edit.target for piece in layout.terrain):
        return [*edits, edit]
    return [*edits, Edit(op="add", piece=edit.piece)] if edit.piece else edits


def unfinished_terrain(setup: Setup) -> list[Problem]:
    """Why the player cannot end this step, or pass, yet."""
    layout, step = setup.position.layout, setup.position.step
    if step in ROAD_STEPS:
        return [Problem("T1", "Each player lays one road.")]
    if step not in ("terrain", "pieces", "draw"):
        return []
    problems = check_cover(layout.terrain, layout.width, layout.depth, setup.blocking)
    if step == "pieces":
        return [Problem("T13", problem.message) for problem in problems]
    if len(roads_in(layout.terrain)) < FIXED_ROADS:
        problems.insert(0, Problem("T1", "The table needs two roads."))
    return problems
