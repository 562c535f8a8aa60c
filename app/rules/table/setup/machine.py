"""Starting a set-up and making moves in it, with who may do what.

`own` is the seats that a caller holds in his own right: one for a player; both for a judge, or
for two players at the public editor.
"""

from collections.abc import Collection
from random import Random
from typing import Any

from app.errors import Code, Conflict, Forbidden, Invalid, Problem
from app.rules.table.kinds import BLOCKING
from app.rules.table.layout import AttackerForward, Layout
from app.rules.table.setup.automatic import next_move
from app.rules.table.setup.state import (
    MOST_MOVES,
    UNDO_DEPTH,
    Move,
    Origin,
    Position,
    Setup,
    Step,
    steps_for,
)
from app.rules.table.setup.steps import CHOICES, TEXTS, enter, opener, owner, steps_of
from app.rules.table.setup.turns import take_turn, whose_turn
from app.rules.table.values import MARKER_VALUES, MARKERS_EACH, hide_values, marker_ids
from app.rules.terms import SEATS, Seat


def begin(
    layout: Layout,
    origin: Origin,
    rng: Random,
    *,
    attacker_forward: AttackerForward = "up_to",
    blocking: frozenset[str] = BLOCKING,
    counters: bool = False,
    kept: bool = False,
    theme: str | None = None,
) -> Setup:
    """A table that already has its markers is complete; any other starts at its first step.

    `rng` deals the values and makes T13's roll-off, so in a real game it is a `SystemRandom`.
    """
    laid_first = layout.terrain[0].by if layout.terrain else None
    first = layout.seats.defender or laid_first or rng.choice(SEATS)
    if origin == "drawing":
        first = "a"
    step = "done" if layout.markers else steps_for(origin, kept=kept, meeting=layout.meeting)[0]
    values = {
        id_: value
        for seat in SEATS
        for id_, value in zip(
            marker_ids(seat), rng.sample(MARKER_VALUES, MARKERS_EACH), strict=True
        )
    }
    return Setup(
        origin=origin,
        kept=kept,
        theme=theme,
        first=first,
        attacker_forward=attacker_forward,
        blocking=sorted(blocking),
        position=Position(
            layout=hide_values(layout), step=step, turn=opener(step, first, meeting=layout.meeting)
        ),
        values={} if counters else values,
    )


def acts_for(setup: Setup, own: Collection[Seat]) -> list[Seat]:
    return [seat for seat in SEATS if seat in own or (own and seat in setup.shared)]


def can_undo(setup: Setup, own: Collection[Seat]) -> bool:
    mover = setup.position.moved_by
    return bool(setup.history) and mover in acts_for(setup, own)


def reopenable(setup: Setup, own: Collection[Seat]) -> list[Step]:
    """The past choices that the caller can take back. What players chose in turn, both must."""
    seats, steps = acts_for(setup, own), steps_of(setup)
    if setup.origin == "players" and len(seats) < len(SEATS):
        return []
    meeting = setup.position.layout.meeting
    return [
        step
        for step in steps[: steps.index(setup.position.step)]
        if step in CHOICES and seats and owner(step, setup.first, meeting=meeting) in (None, *seats)
    ]


def valuable(setup: Setup, own: Collection[Seat]) -> list[Seat]:
    """Whose values the caller can choose.

    On a borrowed device a player gets one choice; a second would let its owner overwrite them.
    """
    return [
        seat
        for seat in acts_for(setup, own)
        if setup.values and (seat in own or seat not in setup.values_chosen)
    ]


def require_turn(setup: Setup, own: Collection[Seat]) -> Seat:
    seat = whose_turn(setup)
    if seat not in acts_for(setup, own):
        text = TEXTS[setup.position.step]
        rule = "S4" if not setup.position.layout.meeting else text.rule
        message = f"It is your opponent's turn: {text.title}."
        raise Conflict(message, [Problem(rule, message)], code=Code.NOT_YOUR_TURN)
    return seat


def play(setup: Setup, move: Move, own: Collection[Seat], rng: Random) -> Setup:
    """The set-up after a move, or a refusal."""
    if move.revision not in (None, setup.revision):
        raise Conflict("The table has changed since you last saw it. Look again.", code=Code.STALE)
    if move.op in ("values", "share", "unshare", "ready"):
        return setup.model_copy(update=_personal(setup, move, own))
    if move.op == "undo":
        if not can_undo(setup, own):
            raise Conflict("There is no move of yours to undo.", code=Code.NOTHING_TO_UNDO)
        return _at(setup, setup.history[-1], setup.history[:-1])
    if move.op == "reopen":
        position = _reopen(setup, move.step, own)
        mover = position.turn if position.turn in acts_for(setup, own) else next(iter(own))
    else:
        mover = require_turn(setup, own)
        position = _finish(setup, rng) if move.op == "finish" else take_turn(setup, move)
    history = [*setup.history, setup.position][-UNDO_DEPTH:]
    return _at(setup, position.model_copy(update={"moved_by": mover}), history)


def _at(setup: Setup, position: Position, history: list[Position]) -> Setup:
    """A changed table needs both players' word again."""
    if setup.revision == MOST_MOVES:
        raise Conflict(
            "This set-up has had too many moves. Start it again.", code=Code.LIMIT_REACHED
        )
    changes = {"position": position, "history": history, "revision": setup.revision + 1}
    return setup.model_copy(update={**changes, "ready": []})


def _finish(setup: Setup, rng: Random) -> Position:
    start = setup.position
    while (setup.position.step, setup.position.turn) == (start.step, start.turn):
        setup = setup.model_copy(update={"position": take_turn(setup, next_move(setup, rng))})
    return setup.position


def _reopen(setup: Setup, step: Step | None, own: Collection[Seat]) -> Position:
    if step is None or step not in reopenable(setup, own):
        raise Conflict(
            "That is not a choice of yours that can be taken back.", code=Code.NOTHING_TO_UNDO
        )
    layout = setup.position.layout
    if step == "changes":
        layout = layout.model_copy(update={"edits": []})
    if step == "markers":
        layout = layout.model_copy(update={"markers": []})
    return enter(setup, step, layout)


def _personal(setup: Setup, move: Move, own: Collection[Seat]) -> dict[str, Any]:
    """What changes when a player speaks for himself, whoever's turn it is."""
    seat = move.seat or (next(iter(own)) if len(own) == 1 else None)
    if seat is None:
        raise Invalid("Say which seat this is for.", field="seat")
    if seat not in acts_for(setup, own):
        raise Forbidden("Your opponent has not agreed to let this device act for him.")
    if move.op == "share":
        return {"shared": sorted({*setup.shared, seat})}
    if move.op == "unshare":
        return {"shared": [other for other in setup.shared if other != seat]}
    if move.op == "ready":
        if not setup.done:
            raise Conflict("Finish setting up first.", code=Code.SETUP_UNFINISHED)
        ready = sorted({*setup.ready, seat})
        over: dict[str, Any] = {"history": [], "shared": []} if len(ready) == len(SEATS) else {}
        return {"ready": ready, **over}
    return _choose_values(setup, move.values or {}, seat, own)


def _choose_values(
    setup: Setup, values: dict[str, int], seat: Seat, own: Collection[Seat]
) -> dict[str, Any]:
    if not setup.values:
        raise Conflict(
            "This game uses real counters: their values go on the score sheet (S8).",
            code=Code.NOT_IN_THIS_FORMAT,
        )
    if seat not in valuable(setup, own):
        raise Forbidden("Those values are chosen. Only their owner's link can change them (M9).")
    if seat in setup.ready and len(own) == 1:
        raise Conflict(
            "This player has said that he is ready, so his values stand.", code=Code.SETUP_CLOSED
        )
    if sorted(values) != marker_ids(seat) or sorted(values.values()) != list(MARKER_VALUES):
        message = f"Give {', '.join(marker_ids(seat))} the values 1, 2 and 3, one each."
        raise Invalid(message, [Problem("M1", message)], field="values")
    return {
        "values": {**setup.values, **values},
        "values_chosen": sorted({*setup.values_chosen, seat}),
    }
