"""Sitting out a round of a league (L5)."""

from app.errors import Code, Conflict
from app.rules.event import LogAction
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.loading import load_state
from app.services.core.state import EventState
from app.services.entries.shares import check_share_of_log
from app.store.database import Database


def rounds_to_come(state: EventState) -> list[int]:
    """Those that a player can still sit out. A draft is not yet paired, as far as he knows."""
    numbers = range(len(state.published) + 1, state.settings.rounds + 1)
    return [number for number in numbers if not why_not_sit_out(state, number)]


def why_not_sit_out(state: EventState, number: int) -> Conflict | None:
    settings = state.settings
    if not settings.league:
        return Conflict("Only a league's rounds can be sat out.", code=Code.NOT_IN_THIS_FORMAT)
    if settings.round_robin:
        return Conflict(
            "In a round robin every game has to be played. Ask a judge to give yours longer.",
            code=Code.NOT_IN_THIS_FORMAT,
        )
    if not 1 <= number <= settings.rounds:
        return Conflict(f"The league has no round {number}.", code=Code.WRONG_ROUND)
    if number <= len(state.published):
        return Conflict(
            f"Round {number} is already paired. Ask a judge to give your game longer.",
            code=Code.ROUND_PAIRED,
        )
    return None


def sit_out(
    db: Database, actor: Actor, slug: str, player_id: int, number: int, *, away: bool
) -> None:
    """Somebody who is back for a round that is paired is a late entrant to it."""
    with change(db, actor, slug, anyone=True) as current:
        actor.require_player(current.event.id, player_id)
        state = load_state(current.session, current.event)
        player = state.player(player_id)
        if (number in player.sits_out) == away:
            return
        if away and (refusal := why_not_sit_out(state, number)):
            raise refusal
        check_share_of_log(current, player)
        player.sits_out = sorted(set(player.sits_out) ^ {number})
        summary = f"{player.name} {'sits out' if away else 'is back for'} round {number}"
        current.log(LogAction.PLAYER_SIT_OUT, summary, player_id=player.id)
