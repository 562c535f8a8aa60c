"""The round clock (S7), or a league game's own (L1).

It is kept as times in the database, so it survives a restart.
"""

from collections.abc import Callable, Iterable
from typing import Literal

from pydantic import BaseModel

from app.errors import Code, Conflict, Invalid
from app.rules.event import EventSettings, LogAction
from app.rules.event.league import next_midnight
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import Change, GameChange, change, change_game
from app.services.core.lookup import find_event, find_round, settings_of
from app.services.core.state import EventState
from app.store.database import Database
from app.store.tables import Game, Round, utc_now
from app.store.tables.base import Document

ClockState = Literal["ready", "running", "paused"]
ClockAction = Literal["start", "pause", "reset"]

MOST_EXTRA_MINUTES = 240
_ALREADY: dict[ClockAction, tuple[ClockState, ...]] = {
    "start": ("running",),
    "pause": ("paused", "ready"),
    "reset": ("ready",),
}
_LOGGED: dict[ClockAction, tuple[LogAction, str]] = {
    "start": (LogAction.CLOCK_START, "Started"),
    "pause": (LogAction.CLOCK_PAUSE, "Paused"),
    "reset": (LogAction.CLOCK_RESET, "Reset"),
}


class ClockCommand(BaseModel):
    action: ClockAction


def timed(round_: Round, game: Game | None) -> Round | Game:
    """Whichever has the game's clock."""
    return game if game and game.last_day else round_


def clock_state(clock: Round | Game) -> ClockState:
    if clock.clock_running_since:
        return "running"
    return "paused" if clock.clock_seconds else "ready"


def seconds_left(settings: EventSettings, round_: Round, game: Game | None = None) -> int:
    """For the round, or for one table with its extra time. Negative once time is up."""
    minutes = settings.minutes_for(final=round_.final) + (game.extra_minutes if game else 0)
    return round(minutes * 60 - seconds_played(timed(round_, game)))


def seconds_left_in_room(state: EventState, round_: Round) -> int:
    """Until the first open table runs out of time, which is later if all of them have extra."""
    first = min(state.open_games[round_.number], key=lambda game: game.extra_minutes, default=None)
    return seconds_left(state.settings, round_, first)


def seconds_to_next_change(state: EventState, games: Iterable[Game]) -> float | None:
    """Until time alone changes something: a date, an announcement's end, a game's or a day's."""
    settings = state.settings
    moments = [settings.list_deadline, settings.registration_opens_at]
    moments += [settings.registration_closes_at, *(each.shown_until for each in state.announced)]
    waits = [(moment - utc_now()).total_seconds() for moment in moments if moment]
    if state.settings.league:
        waits.append((next_midnight(state.settings, utc_now()) - utc_now()).total_seconds())
        running = (game for game in games if clock_state(game) == "running")
        waits += [seconds_left(state.settings, state.round_of(game), game) for game in running]
    elif (round_ := state.current_round) and clock_state(round_) == "running":
        ends = seconds_left(state.settings, round_)
        waits += [ends + 60 * extra for extra in {0, *(game.extra_minutes for game in games)}]
    return min((wait for wait in waits if wait > 0), default=None)


def seconds_played(clock: Round | Game) -> float:
    since = clock.clock_running_since
    return clock.clock_seconds + (max(0, (utc_now() - since).total_seconds()) if since else 0)


def read_clock(db: Database, actor: Actor, slug: str, number: int) -> tuple[ClockState, int]:
    with db.read() as session:
        event = find_event(session, slug)
        round_ = find_round(session, actor, event, number)
    return clock_state(round_), seconds_left(settings_of(event), round_)


def set_clock(
    db: Database, actor: Actor, slug: str, number: int, action: ClockAction, seen: str | None = None
) -> Round:
    with change(db, actor, slug) as current:
        round_ = find_round(current.session, actor, current.event, number)
        if round_.last_day:
            raise Conflict(
                "In a league each game has its own clock (L1).", code=Code.NOT_IN_THIS_FORMAT
            )
        if not round_.published:
            raise Conflict("Publish the round before starting its clock.", code=Code.ROUND_IS_DRAFT)
        if clock_state(round_) in _ALREADY[action]:
            return round_
        marks.check_seen(seen, marks.clock(round_), "the clock")
        record_clock(current, round_, action)
    return round_


def set_game_clock(
    db: Database, actor: Actor, game_id: int, action: ClockAction, seen: str | None = None
) -> None:
    """Resetting it would open the set-up again, so that takes a judge."""
    with change_game(db, actor, game_id) as current:
        game = current.game
        if action == "reset":
            current.require_judge()
        if refusal := why_no_game_clock(game):
            raise refusal
        if clock_state(game) not in _ALREADY[action]:
            marks.check_seen(seen, marks.clock(game), "the clock")
            record_clock(current, current.round, action, game)


def why_no_game_clock(game: Game) -> Conflict | None:
    if not game.last_day:
        return Conflict("Only a league's game has its own clock.", code=Code.NOT_IN_THIS_FORMAT)
    if game.result:
        return Conflict("This game has a result.", code=Code.HAS_RESULT)
    return None


def record_clock(
    current: Change, round_: Round, action: ClockAction, game: Game | None = None
) -> None:
    clock = timed(round_, game)

    def reading() -> Document:
        return {
            "clock": clock_state(clock),
            "seconds": seconds_left(current.settings, round_, game),
        }

    before = reading()
    clock.clock_seconds = 0 if action == "reset" else seconds_played(clock)
    clock.clock_running_since = utc_now() if action == "start" else None
    logged, verb = _LOGGED[action]
    summary = f"{verb} the clock of round {round_.number}" + (f", {game.place}" if game else "")
    current.log(logged, summary, before=before, after=reading(), game=game)


def set_extra_time(db: Database, actor: Actor, game_id: int, minutes: int) -> None:
    """Set a table's whole extra time, so that asking twice does not give it twice."""
    revise_extra_time(db, actor, game_id, lambda _: minutes)


def revise_extra_time(
    db: Database, actor: Actor, game_id: int, revise: Callable[[int], int]
) -> None:
    """`revise` runs under the lock, and is given the minutes that the table has."""
    with change_game(db, actor, game_id) as current:
        current.require_judge()
        record_extra_time(current, revise(current.game.extra_minutes))


def record_extra_time(current: GameChange, minutes: int) -> None:
    if not 0 <= minutes <= MOST_EXTRA_MINUTES:
        raise Invalid(f"Extra time is 0 to {MOST_EXTRA_MINUTES} minutes.", field="minutes")
    game = current.game
    if minutes != game.extra_minutes:
        current.log(
            LogAction.CLOCK_EXTRA,
            f"{game.title} has {minutes} minutes of extra time",
            before={"minutes": game.extra_minutes},
            after={"minutes": minutes},
            game=game,
        )
        game.extra_minutes = minutes
