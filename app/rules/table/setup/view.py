"""What one reader sees of a set-up, and what he can do next. No other's values get in."""

from collections.abc import Collection

from pydantic import BaseModel, Field

from app.errors import Invalid, Problem
from app.rules.table.layout import Layout, Piece, Point
from app.rules.table.setup.machine import acts_for, can_undo, reopenable, require_turn, valuable
from app.rules.table.setup.marker_moves import marker_for, unplaced
from app.rules.table.setup.regions import marker_region, piece_region, rings
from app.rules.table.setup.state import Move, Origin, Setup, Step
from app.rules.table.setup.steps import MARKER_STEPS, TEXTS, forward_words, owner, steps_of
from app.rules.table.setup.terrain_moves import edit_for, kinds_allowed, movable_pieces
from app.rules.table.setup.turns import attempt, unfinished
from app.rules.table.values import hide_values
from app.rules.terms import SEATS, Seat

Region = list[list[Point]]


class StepView(BaseModel):
    id: Step
    title: str
    seat: Seat | None = Field(description="Whose step it is; null if both take part.")


class Options(BaseModel):
    """What the reader can do now."""

    turn: bool = Field(False, description="Whether he can move in the current step.")
    add: list[str] = Field([], description="Kinds of terrain.")
    move: list[str] = Field([], description="Ids of pieces or markers.")
    markers: list[str] = Field([], description="Ids of the markers still to place.")
    off_table: bool = False
    unfinished: list[Problem] = Field([], description="Why the step cannot be ended yet.")
    undo: bool = False
    reopen: list[Step] = []
    values: list[Seat] = []
    ready: list[Seat] = []


class SetupView(BaseModel):
    revision: int
    origin: Origin
    theme: str | None
    layout: Layout
    terrain: list[Piece] = Field(description="The pieces as they stand, after any changes.")
    values: dict[str, int] = Field(description="The reader's own, of markers placed or not.")
    blocking: list[str]
    steps: list[StepView]
    step: Step
    turn: Seat | None
    edges_chosen: bool
    rule: str
    instruction: str
    own: list[Seat] = Field(description="The seats that the reader holds in his own right.")
    shared: list[Seat]
    ready: list[Seat]
    closed: str | None = Field(description="Why the reader can change nothing, if so.")
    can: Options


class Preview(BaseModel):
    """What would come of a move."""

    legal: bool
    problems: list[Problem]
    region: Region = Field(
        description="Rings, filled even-odd: where the marker, the piece's centre or a road's or "
        "stream's ends may go."
    )


def view_of(
    setup: Setup, own: Collection[Seat], visible: Collection[Seat], closed: str | None = None
) -> SetupView:
    """`visible` is the seats whose values the reader may see."""
    layout, step, turn = setup.position.layout, setup.position.step, setup.position.turn
    instruction = TEXTS[step].instruction
    if turn and step in MARKER_STEPS:
        instruction += " " + forward_words(layout.seats[turn], setup.attacker_forward)
    if step == "changes":
        instruction += f" Made so far: {len(layout.edits)}."
    return SetupView(
        revision=setup.revision,
        origin=setup.origin,
        theme=setup.theme,
        layout=hide_values(setup.with_values(layout), visible),
        terrain=layout.final_terrain,
        values={id_: value for id_, value in setup.values.items() if id_[0] in visible},
        blocking=setup.blocking,
        steps=[
            StepView(
                id=each,
                title=TEXTS[each].title,
                seat=owner(each, setup.first, meeting=layout.meeting),
            )
            for each in steps_of(setup)
        ],
        step=step,
        turn=turn,
        edges_chosen=setup.position.edges_chosen and setup.origin != "drawing",
        rule=TEXTS[step].rule,
        instruction=instruction,
        own=[seat for seat in SEATS if seat in own],
        shared=setup.shared,
        ready=setup.ready,
        closed=closed,
        can=Options() if closed else _options(setup, own),
    )


def _options(setup: Setup, own: Collection[Seat]) -> Options:
    layout, step, turn = setup.position.layout, setup.position.step, setup.position.turn
    seats = acts_for(setup, own)
    can = Options(
        undo=can_undo(setup, own),
        reopen=reopenable(setup, own),
        values=[s for s in valuable(setup, own) if s not in setup.ready or len(own) > 1],
        ready=[seat for seat in seats if setup.done and seat not in setup.ready],
    )
    if turn is None or turn not in seats:
        return can
    can.turn = True
    can.unfinished = unfinished(setup)
    can.add, can.move = kinds_allowed(step), movable_pieces(setup)
    if step in MARKER_STEPS:
        can.markers = unplaced(layout, turn)
        can.move = [m.id for m in layout.markers if m.owner == turn and step != "markers"]
        can.off_table = layout.seats[turn].role == "attacker" and layout.seats[turn].aggression > 0
    return can


def preview(setup: Setup, move: Move, own: Collection[Seat]) -> Preview:
    """The rules that a piece or marker would break where it is held, and where it may go."""
    seat = require_turn(setup, own)
    if move.op not in ("add", "move", "marker"):
        raise Invalid("Only 'add', 'move' and 'marker' can be tried out.", field="op")
    _, problems = attempt(setup, move)
    if move.op != "marker" and (piece := edit_for(setup, move, seat).piece):
        region = piece_region(setup, piece)
    else:
        region = marker_region(setup, seat, marker_for(setup, move, seat))
    return Preview(legal=not problems, problems=problems, region=rings(region))
