"""Report, confirm, dispute and correct a game's result."""

from contextlib import suppress
from datetime import timedelta

from sqlmodel import col, select

from app.errors import Code, Conflict, Forbidden, NotFound, Problem, Refusal
from app.rules.event import EventSettings, GameStatus, LogAction, Result
from app.rules.names import NOTE_LIMIT
from app.rules.spelling import tidy
from app.rules.terms import Seat, other_seat
from app.rules.words import day_in_words
from app.services.core.access import ADJUTANT, Actor
from app.services.core.change import GameChange, change_game
from app.services.games.result_words import clash, describe, differences_from, log_summary
from app.services.games.sheets import completed, stored_result, without_secrets
from app.store.database import Database
from app.store.tables import Event, Game, utc_now
from app.store.tables.base import Document

_RESULT_FIELDS = ("status", "result", "reported_by", "dispute")


def submit_result(
    db: Database,
    actor: Actor,
    game_id: int,
    report: Result,
    revision: int | None = None,
    *,
    crossed: bool = False,
) -> None:
    """A judge's result is final at once; a player's when his opponent agrees.

    `revision` is that of the game as the caller last saw it. A report that `crossed` the
    opponent's was made without sight of it, so if the two differ the game is disputed.
    """
    with change_game(db, actor, game_id) as current:
        record_result(current, report, revision, crossed=crossed)


def record_result(
    current: GameChange, report: Result, revision: int | None, *, crossed: bool = False
) -> None:
    game, seat = current.game, current.seat
    try:
        result = completed(current, report)
    except Refusal:
        if revision is not None and revision < game.scenario_revision:
            raise Conflict(
                f"{game.title} has been set up again since you looked. Check the sheet.",
                code=Code.STALE,
            ) from None
        raise
    same = game.result is not None and result == stored_result(current)
    if same and (game.status == GameStatus.FINAL or (seat and seat == game.reported_by)):
        return
    if not same:
        _check_may_replace(current, result, revision)

    if seat is None:
        action = (
            LogAction.RESULT_CORRECTED
            if game.status == GameStatus.FINAL
            else LogAction.RESULT_ENTERED
        )
        _store(current, action, status=GameStatus.FINAL, result=result, reported_by=None)
    elif same:
        _store(current, LogAction.RESULT_CONFIRMED, status=GameStatus.FINAL, result=result)
    elif game.reported_by == other_seat(seat) and (crossed or revision is None):
        _store(
            current,
            LogAction.RESULT_REPORTED,
            GameStatus.DISPUTED,
            result,
            reported_by=seat,
            dispute=clash(current, other_seat(seat), result),
        )
    else:
        _store(
            current,
            LogAction.RESULT_REPORTED,
            status=GameStatus.REPORTED,
            result=result,
            reported_by=seat,
        )


def confirm_result(db: Database, actor: Actor, game_id: int, revision: int) -> None:
    """The opponent, or a judge, accepts the report that he read at this revision."""
    with change_game(db, actor, game_id) as current:
        _check_is_opponent(current, "confirm")
        if current.game.status == GameStatus.FINAL and _just_confirmed(current, revision):
            return
        _check_report_unchanged(current, revision)
        _store(
            current,
            LogAction.RESULT_CONFIRMED,
            status=GameStatus.FINAL,
            result=stored_result(current),
        )


def dispute_result(db: Database, actor: Actor, game_id: int, revision: int, note: str = "") -> None:
    with change_game(db, actor, game_id) as current:
        _check_is_opponent(current, "dispute")
        dispute = tidy(note)[:NOTE_LIMIT]
        if current.game.status == GameStatus.DISPUTED and current.game.dispute == dispute:
            return
        _check_report_unchanged(current, revision)
        _store(
            current,
            LogAction.RESULT_DISPUTED,
            status=GameStatus.DISPUTED,
            result=stored_result(current),
            dispute=dispute,
        )


def clear_result(db: Database, actor: Actor, game_id: int, revision: int) -> None:
    """A judge puts a game back in play."""
    with change_game(db, actor, game_id) as current:
        current.require_judge()
        if current.game.result is not None:
            _check_revision(current, revision)
            record_no_result(current)


def record_no_result(current: GameChange) -> None:
    _store(current, LogAction.RESULT_CLEARED, GameStatus.PLAYING, None, reported_by=None)


def withdraw_report(db: Database, actor: Actor, game_id: int, revision: int) -> None:
    """Its reporter, or a judge, takes back a report that is not final, and play goes on."""
    with change_game(db, actor, game_id) as current:
        if current.game.result is None:
            return
        _check_friendly_is_open(current)
        if refusal := why_not_withdraw_report(current.game, current.seat):
            raise refusal
        _check_revision(current, revision)
        _store(current, LogAction.RESULT_WITHDRAWN, GameStatus.PLAYING, None, reported_by=None)


def why_not_withdraw_report(game: Game, seat: Seat | None) -> Conflict | None:
    """`seat` is None for a judge."""
    if game.status == GameStatus.FINAL:
        return Conflict("The result is final. Only a judge can change it.", code=Code.RESULT_FINAL)
    if game.result is None or seat not in (None, game.reported_by):
        return Conflict("You have no report to withdraw.", code=Code.NO_REPORT)
    return None


def why_not_answer(game: Game, seat: Seat | None, verb: str = "confirm") -> Refusal | None:
    """What stops this seat, or a judge, from confirming or disputing the game's report."""
    if game.result is None:
        return Conflict(f"There is no report to {verb}.", code=Code.NO_REPORT)
    if seat is not None and seat == game.reported_by:
        return Forbidden(f"Only your opponent can {verb} your report.", code=Code.OWN_REPORT)
    return None


def time_report(game: Game, settings: EventSettings) -> None:
    """L4: from now on, a league's report of a played game waits so many days for an answer."""
    played = game.result is not None and not game.result.get("no_show")
    waits = settings.league and played and game.status == GameStatus.REPORTED
    game.final_at = utc_now() + timedelta(days=settings.confirm_days) if waits else None


def confirm_unanswered(db: Database) -> None:
    """Make final each report whose time has come, however long ago. Any worker may call it."""
    with db.read() as session:
        due = select(Game.id).join(Event).where(col(Game.final_at) <= utc_now(), ~col(Event.away))
        game_ids = session.exec(due.order_by(col(Game.final_at))).all()
    for game_id in game_ids:
        with suppress(NotFound), change_game(db, ADJUTANT, game_id) as current:
            if (moment := current.game.final_at) and moment <= utc_now():
                local = moment.astimezone(current.settings.zone)
                how = f"confirmed automatically, unanswered by {day_in_words(local)}, {local:%H:%M}"
                result = stored_result(current)
                _store(current, LogAction.RESULT_CONFIRMED, GameStatus.FINAL, result, how=how)


def result_fields(game: Game) -> Document:
    """All that says how a game stands, as the log keeps it."""
    return {field: getattr(game, field) for field in _RESULT_FIELDS}


def _store(
    current: GameChange,
    action: LogAction,
    status: GameStatus,
    result: Result | None,
    *,
    how: str | None = None,
    **fields: str | None,
) -> None:
    game = current.game
    before = result_fields(game)
    if result and status != GameStatus.FINAL:
        result = without_secrets(current, result)
    document = result.model_dump(mode="json", exclude_none=True) if result else None
    game.sqlmodel_update({"status": status, "result": document, "dispute": None, **fields})
    time_report(game, current.settings)
    summary = log_summary(current, action, how)
    current.log(action, summary, before=before, after=result_fields(game), game=game)


def _check_friendly_is_open(current: GameChange) -> None:
    if current.event.friendly and current.game.status == GameStatus.FINAL:
        raise Conflict(
            f"The result is final: {describe(current)}. It takes both of you to reopen it.",
            code=Code.RESULT_FINAL,
        )


def _check_may_replace(current: GameChange, result: Result, revision: int | None) -> None:
    _check_friendly_is_open(current)
    if current.game.status == GameStatus.FINAL:
        standing = f"{current.game.title} already has a final result: {describe(current)}."
        if not current.by_judge:
            raise Conflict(f"{standing} Only a judge can change it.", code=Code.RESULT_FINAL)
        if revision is None:
            raise Conflict(
                f"{standing} To correct it, send the game's revision.", code=Code.REVISION_REQUIRED
            )
    if revision is not None:
        _check_revision(current, revision, result)


def _check_revision(current: GameChange, revision: int, sent: Result | None = None) -> None:
    """An older revision will do if nothing that bears on the result has happened since."""
    game = current.game
    scenario = game.scenario_revision if sent and sent.sheet else 0
    if max(game.result_revision, scenario) <= revision <= game.revision:
        return
    if game.result:
        now = f"Its result is now {describe(current)}."
    else:
        now = (
            f"It is {current.player('a').name} against {current.player('b').name}, with no result."
        )
    lines = differences_from(current, sent) if sent and game.result else []
    raise Conflict(
        f"{game.title} has changed since you looked. {now} Check it again.",
        [Problem("", f"{x.line}: it is now “{x.earlier}”. Yours is “{x.later}”.") for x in lines],
        code=Code.STALE,
    )


def _check_is_opponent(current: GameChange, verb: str) -> None:
    if refusal := why_not_answer(current.game, current.seat, verb):
        raise refusal


def _just_confirmed(current: GameChange, revision: int) -> bool:
    """Whether this is a second tap: the only change since was that very report's confirmation."""
    return current.game.reported_by is not None and current.game.result_revision == revision + 1


def _check_report_unchanged(current: GameChange, revision: int) -> None:
    if current.game.status == GameStatus.FINAL:
        raise Conflict(f"The result is already final: {describe(current)}.", code=Code.RESULT_FINAL)
    _check_revision(current, revision)
