"""A player's report beside the opponent's report that it replaced, and beside the record."""

from sqlmodel import col, select

from app.rules.event import GameStatus, LogAction, Result
from app.rules.event.differences import Difference, differences
from app.services.games.battles import battle_of
from app.services.games.games import GameView
from app.store.database import Database
from app.store.tables import LogEntry


def differences_from_opponent(db: Database, view: GameView) -> list[Difference]:
    """Where the report that stands differs from the other player's last one. The log has both."""
    game = view.game
    if view.result is None or game.status == GameStatus.FINAL:
        return []
    reports = select(LogEntry.before).filter_by(
        event_id=game.event_id, game_id=game.id, action=LogAction.RESULT_REPORTED
    )
    with db.read() as session:
        replaced = session.exec(reports.order_by(col(LogEntry.id).desc())).all()
    for before in replaced:
        if not (before and before["result"]):
            break
        if before["reported_by"] != game.reported_by:
            return differences(Result.model_validate(before["result"]), view.result, view.names)
    return []


def differences_from_record(view: GameView) -> list[Difference]:
    """Where the score sheet (later) differs from the battle record (earlier), if one was kept."""
    battle, result = battle_of(view), view.result
    if not (battle and battle.record.made and result and result.sheet):
        return []
    recorded = Result(sheet=battle.sheet, conceded=result.conceded)
    return differences(recorded, result, view.names)
