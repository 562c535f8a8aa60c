"""The last day of a league's round, and of a game that is given longer (L1, L3)."""

from datetime import date

from app.errors import Code, Conflict
from app.rules.event import GameStatus, LogAction, league
from app.rules.words import day_in_words
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import change, change_game
from app.services.core.loading import load_state
from app.services.core.lookup import find_round
from app.services.core.state import EventState
from app.store.database import Database
from app.store.tables import Game


def usual_last_day(state: EventState) -> date:
    """For the next round, unless a judge names another."""
    earlier = state.published[-1].last_day if state.published else None
    return league.after(state.today, earlier, league.USUAL_ROUND)


def usual_extension(state: EventState, game: Game) -> date:
    return league.after(state.today, game.last_day, league.USUAL_EXTENSION)


def move_round(
    db: Database, actor: Actor, slug: str, number: int, day: date, seen: str | None = None
) -> None:
    """Its open games follow, except any that has been given longer still."""
    with change(db, actor, slug) as current:
        round_ = find_round(current.session, actor, current.event, number)
        if (old := round_.last_day) is None:
            raise _no_league()
        if day == old:
            return
        marks.check_seen(seen, marks.last_day(round_), "the last day")
        for game in load_state(current.session, current.event).open_games[number]:
            game.last_day = day if game.last_day == old else max(day, game.last_day or day)
        round_.last_day = day
        summary = f"The last day of round {number} is now {day_in_words(day)}"
        current.log(LogAction.ROUND_LAST_DAY, summary, before={"last_day": old.isoformat()})


def move_game(db: Database, actor: Actor, game_id: int, day: date, seen: str | None = None) -> None:
    with change_game(db, actor, game_id) as current:
        current.require_judge()
        game = current.game
        if (old := game.last_day) is None:
            raise _no_league()
        if day == old:
            return
        if game.status == GameStatus.FINAL:
            raise Conflict("This game is over.", code=Code.RESULT_FINAL)
        marks.check_seen(seen, marks.last_day(game), "the last day")
        game.last_day = day
        names = f"{current.player('a').name} v {current.player('b').name}"
        summary = f"The last day of {names} is now {day_in_words(day)}"
        current.log(
            LogAction.GAME_LAST_DAY, summary, before={"last_day": old.isoformat()}, game=game
        )


def _no_league() -> Conflict:
    return Conflict("Only a league has last days.", code=Code.NOT_IN_THIS_FORMAT)
