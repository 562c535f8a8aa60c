"""Stored games as the records that the Swiss rules work from."""

from app.rules.event import EventSettings, GameStatus, Result
from app.rules.swiss import Award, GameRecord, game_awards
from app.rules.terms import Seat
from app.store.tables import Game


def game_record(game: Game, settings: EventSettings, stand_by: Seat | None = None) -> GameRecord:
    if game.status != GameStatus.FINAL:
        return GameRecord(game.a_id, game.b_id, stand_by=stand_by)
    result = Result.model_validate(game.result)
    points = result.table_points(settings.marker_scoring)
    scored = (points.a, points.b) if points else None
    return GameRecord(game.a_id, game.b_id, scored, result.no_show, result.conceded, stand_by)


def awards_by_seat(record: GameRecord, bye: int) -> dict[Seat, Award] | None:
    awards = game_awards(record, bye)
    return {"a": awards[0], "b": awards[1]} if awards else None


def winning_seat(awards: dict[Seat, Award] | None) -> Seat | None:
    """None if nobody won, or if there is no final result."""
    return next((seat for seat, award in (awards or {}).items() if award.outcome == "win"), None)
