"""A final that has been played, and that later corrections have overtaken (P7)."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.errors import Code, Conflict
from app.rules.event import LogAction
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.loading import load_state
from app.services.core.records import winning_seat
from app.services.core.state import EventState
from app.store.database import Database
from app.store.tables import Game, LogEntry, Player, Round
from app.store.tables.base import Document


@dataclass(frozen=True)
class OvertakenFinal:
    round: Round
    game: Game
    passed_over: list[Player]
    """Who is now placed in the top two, but did not play it."""
    instead: list[Player]
    new_champion: Player | None
    """Whom a change of places has made champion, since nobody won it."""


def overtaken_final(session: Session, state: EventState) -> OvertakenFinal | None:
    """What has changed since the final was paired, or since a judge last let it stand."""
    round_, champion = state.current_round, state.champion
    if round_ is None or not round_.final or champion is None or state.unfinished:
        return None
    [game] = state.games[round_.number]
    finalists = [state.players[game.a_id], state.players[game.b_id]]
    # Seat a goes to whoever is placed higher at the pairing.
    known = _last_accepted(session, game) or _as_logged(finalists, finalists[0])
    top_two = finalists if round_.note else _top_two(state, finalists)
    now = _as_logged(top_two, champion)
    by_place = not winning_seat(state.awards(round_, game))
    new_champion = champion if by_place and now["champion"] != known.get("champion") else None
    passed_over = [player for player in top_two if player not in finalists]
    if now["top_two"] == known.get("top_two"):
        passed_over = []
    if not (passed_over or new_champion):
        return None
    instead = [player for player in finalists if player not in top_two]
    return OvertakenFinal(round_, game, passed_over, instead, new_champion)


def let_final_stand(db: Database, actor: Actor, slug: str, seen: str | None = None) -> None:
    """The judge has seen what changed, and is not told of it again."""
    with change(db, actor, slug) as current:
        state = load_state(current.session, current.event)
        round_, champion = state.current_round, state.champion
        if round_ is None or not round_.final or champion is None:
            raise Conflict("No final has been played.", code=Code.WRONG_ROUND)
        if final := overtaken_final(current.session, state):
            marks.check_seen(seen, marks.places(state), "the order of the standings")
            top_two = _top_two(state, list(state.seats(final.game).values()))
            current.log(
                LogAction.FINAL_STANDS,
                f"Let the final stand, with {champion.name} as champion",
                after=_as_logged(top_two, champion),
                game=final.game,
            )


def _top_two(state: EventState, finalists: list[Player]) -> list[Player]:
    """A finalist who has since gone home is not passed over."""
    played = {player.id for player in finalists}
    rows = [r for r in state.standings.rows if r.player.id in played or not r.player.dropped]
    return [state.players[row.player.id] for row in sorted(rows, key=lambda row: row.place)[:2]]


def _as_logged(top_two: list[Player], champion: Player) -> Document:
    """Entry numbers stay true through export and import."""
    return {"top_two": sorted(player.number for player in top_two), "champion": champion.number}


def _last_accepted(session: Session, game: Game) -> Document | None:
    accepted = select(LogEntry).filter_by(
        event_id=game.event_id, game_id=game.id, action=LogAction.FINAL_STANDS
    )
    entry = session.exec(accepted.order_by(col(LogEntry.id).desc())).first()
    return entry.after if entry else None
