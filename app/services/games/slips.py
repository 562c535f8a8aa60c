"""Paper slips, which name a game only by its table."""

from dataclasses import dataclass

from app.errors import Code, Conflict, Invalid
from app.rules.event import GameStatus, Result
from app.rules.scoring import USUAL_MOST
from app.rules.terms import Seat, other_seat
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import GameChange, change_game
from app.services.core.reading import read_event_as_judge
from app.services.core.state import EventState
from app.services.games.games import GameView, view_game
from app.services.games.results import record_result
from app.services.games.sides import record_sides
from app.store.database import Database
from app.store.tables import Game


@dataclass(frozen=True)
class Slip:
    table: int
    result: Result
    axis: Seat | None = None


def enter_slip(
    db: Database, actor: Actor, slug: str, number: int, slip: Slip, seen: str | None = None
) -> str:
    """Returns it read back. A slip replaces nothing, since its table's number may be mistyped."""
    state = read_event_as_judge(db, actor, slug)
    game = _game_on(state, number, slip.table)
    if seen is not None and marks.tables([game]) not in seen.split():
        a, b = (player.name for player in state.seats(game).values())
        raise Conflict(
            f"{game.title} has changed since you looked: it is now {a} against {b}.",
            field="slip",
            code=Code.STALE,
        )
    if game.status != GameStatus.PLAYING:
        _refuse_unless_same(view_game(db, actor, game.id), slip.result)
    with change_game(db, actor, game.id) as current:
        if game.status != GameStatus.FINAL:
            record_result(current, slip.result, game.revision)
        sides = f" {_take_sides(current, slip.axis)}" if slip.axis else ""
    return read_back(view_game(db, actor, game.id)) + sides


def _take_sides(current: GameChange, axis: Seat) -> str:
    """A missing list is no reason to refuse the points."""
    game = current.game
    if game.is_exercise:
        return "It was an exercise, so the sides are as declared."
    if game.sides and game.sides[axis] != "axis":
        raise Conflict(
            f"{game.where.capitalize()}, {current.player(other_seat(axis)).name} is down as Axis. "
            "To change that, open the table from the list.",
            field="slip",
            code=Code.SIDES_SET,
        )
    try:
        if not game.sides:
            record_sides(current, axis, from_slip=True)
    except Conflict as refusal:
        return f"The sides are not recorded. {refusal.message}"
    return f"{current.player(axis).name} played Axis."


def read_back(view: GameView) -> str:
    """A result in words, so that a slip of the finger is noticed."""
    if not view.awards:
        return f"{view.game.title} has no final result."
    a, b = ("absent" if each.kind == "no_show" else each.points for each in view.awards.values())
    text = f"{view.game.place}: {view.players['a'].name} {a} – {b} {view.players['b'].name}."
    if view.result and view.result.conceded:
        text += f" {view.players[view.result.conceded].name} conceded."
    if looks_mistyped(view.state, view.game):
        text += " That is unusually high, so check it."
    earlier = view.round.number < len(view.state.published)
    effect = " The standings follow it; published pairings stay as they are." if earlier else ""
    return f"{view.round.title}, {text}{effect}"


def looks_mistyped(state: EventState, game: Game) -> bool:
    """A key that bounces makes 77 of 7, and the standings go by points."""
    if game.status != GameStatus.FINAL or not state.settings.has_battalions:
        return False
    typed = Result.model_validate(game.result).points
    return typed is not None and max(typed.a, typed.b) > USUAL_MOST[state.settings.marker_scoring]


def _game_on(state: EventState, number: int, table: int) -> Game:
    if number not in (round_.number for round_ in state.rounds_in_play):
        raise Conflict(
            f"Round {number} is no longer the one in play. Check the slip, and reload this page.",
            code=Code.STALE,
        )
    if game := next((game for game in state.games[number] if game.table == table), None):
        return game
    raise Invalid(f"Round {number} has no table {table}.", field="slip")


def _refuse_unless_same(view: GameView, result: Result) -> None:
    held_result = view.result
    if held_result and view.score:
        held_result = Result(points=view.score.points, conceded=held_result.conceded)
    if held_result == result:
        return
    held = read_back(view) if view.awards else f"{view.game.title} has a player's report."
    raise Conflict(
        f"{held} To replace that, open the table from the list.", field="slip", code=Code.HAS_RESULT
    )
