"""Players' calls for a judge."""

from app.rules.event import LogAction
from app.rules.names import NOTE_LIMIT
from app.rules.spelling import tidy
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.loading import load_state
from app.services.core.lookup import find_player
from app.services.entries.shares import check_share_of_log
from app.store.database import Database
from app.store.tables import JudgeCall


def call_judge(db: Database, actor: Actor, slug: str, player_id: int, note: str = "") -> JudgeCall:
    """A player has one open call at most; calling again keeps his place in the queue."""
    note = tidy(note)[:NOTE_LIMIT]
    with change(db, actor, slug, anyone=True) as current:
        actor.require_player(current.event.id, player_id)
        player = find_player(current.session, current.event, player_id)
        state = load_state(current.session, current.event)
        call = state.calls.get(player_id)
        if call is None or note not in ("", call.note):
            check_share_of_log(current, player)
            game = state.current_round and state.game_of(player_id, state.current_round)
            call = call or JudgeCall(event_id=current.event.id, player_id=player_id)
            call.table, call.note = game.table if game and not game.last_day else None, note
            current.session.add(call)
            current.log(LogAction.CALL_OPEN, f"{player.name} called a judge", player_id=player_id)
    return call


def close_call(
    db: Database, actor: Actor, slug: str, player_id: int, seen: str | None = None
) -> None:
    """A judge has answered, or the player no longer needs one."""
    with change(db, actor, slug, anyone=True) as current:
        actor.require_player(current.event.id, player_id)
        player = find_player(current.session, current.event, player_id)
        if call := load_state(current.session, current.event).calls.get(player_id):
            marks.check_seen(seen, marks.call(call), f"the call of {player.name}")
            call.answered = True
            summary = f"Closed the call of {player.name}"
            current.log(LogAction.CALL_CLOSE, summary, player_id=player_id)
