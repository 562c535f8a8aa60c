"""A game for those who came after the round was paired, and the bye of somebody who has left."""

from itertools import count

from app.errors import Code, Conflict, Refusal
from app.rules.event import LogAction, PlayerStatus
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.loading import load_state
from app.services.core.lookup import find_round
from app.services.core.state import EventState
from app.services.rounds.opening import declared_sides, open_games
from app.services.rounds.seating import why_not_reseat, why_not_seat
from app.store.database import Database
from app.store.tables import Game, Player, Round


def add_game(
    db: Database,
    actor: Actor,
    slug: str,
    number: int,
    first: int,
    second: int,
    seen: str | None = None,
) -> Game:
    """Seat two who have no game: late entrants, whoever has the bye, or the stand-by."""
    with change(db, actor, slug) as current:
        round_ = find_round(current.session, actor, current.event, number)
        state = load_state(current.session, current.event)
        if refusal := why_not_add_game(state, round_, first, second):
            raise refusal
        marks.check_seen(seen, marks.seats(state, round_, (first, second)), f"round {number}")
        a, b = _in_seats(state, first, second)
        if round_.bye_id in (a.id, b.id):
            round_.bye_id, round_.note = None, ""
        used = {game.table for game in state.games[number]}
        wished = [player.fixed_table for player in (a, b) if player.fixed_table]
        table = next(
            table for tables in (wished, count(1)) for table in tables if table not in used
        )
        game = Game(
            event_id=current.event.id,
            round_id=round_.id,
            table=table,
            a_id=a.id,
            b_id=b.id,
            reason="Added by a judge after the round was paired.",
            declared=declared_sides(state, a.id, b.id),
            last_day=round_.last_day,
        )
        current.session.add(game)
        current.session.flush()
        current.log(LogAction.ROUND_ADD, f"{a.name} v {b.name} added {game.where}", game=game)
        open_games(current, state, round_, [game])
    return game


def why_not_add_game(state: EventState, round_: Round, first: int, second: int) -> Refusal | None:
    if refusal := why_not_seat(state, round_, first, second):
        return refusal
    a, b = _in_seats(state, first, second)
    if state.settings.round_robin and round_.bye_id not in (a.id, b.id):
        return Conflict(
            "In a round robin a late entrant can only play whoever sits out (P11).",
            code=Code.NOT_IN_THIS_FORMAT,
        )
    if b.stand_by and round_.bye_id and round_.bye_id != a.id:
        waiting = state.players[round_.bye_id].name
        return Conflict(
            f"{waiting} has the bye, so can play {a.name} or the stand-by (P9).", code=Code.STAND_BY
        )
    for player in (a, b):
        if game := state.games_by_player[round_.number].get(player.id):
            return Conflict(f"{player.name} already plays {game.where}.", code=Code.PLAYER_PAIRED)
        if player.status != PlayerStatus.ACTIVE:
            return Conflict(f"{player.name} has dropped.", code=Code.PLAYER_NOT_PLAYING)
    return None


def _in_seats(state: EventState, first: int, second: int) -> list[Player]:
    """The stand-by always has seat b."""
    return sorted((state.players[first], state.players[second]), key=lambda each: each.stand_by)


def take_bye_back(
    db: Database, actor: Actor, slug: str, number: int, seen: str | None = None
) -> None:
    """A player who has dropped loses the latest round's bye, and nobody has it (P4)."""
    with change(db, actor, slug) as current:
        round_ = find_round(current.session, actor, current.event, number)
        if round_.bye_id is None:
            return
        marks.check_seen(seen, marks.bye(round_), f"the bye of round {number}")
        state = load_state(current.session, current.event)
        if refusal := why_not_take_bye_back(state, round_, holder := state.players[round_.bye_id]):
            raise refusal
        round_.bye_id, round_.note = None, ""
        current.log(
            LogAction.ROUND_BYE_TAKEN,
            f"Took back the bye of {holder.name} in round {number}",
            after={"round": number},
            player_id=holder.id,
        )


def why_not_take_bye_back(state: EventState, round_: Round, holder: Player) -> Conflict | None:
    if state.settings.round_robin:
        return Conflict("Sitting out is not a bye (P11).", code=Code.NOT_IN_THIS_FORMAT)
    if holder.status == PlayerStatus.ACTIVE:
        return Conflict(
            f"{holder.name} has not dropped. To move the bye, swap two players.",
            code=Code.PLAYER_PAIRED,
        )
    return why_not_reseat(state, round_)


def restore_bye(current: Change, round_: Round, player: Player) -> None:
    round_.bye_id, round_.note = player.id, "Given back by a judge."
    summary = f"Gave {player.name} back the bye in round {round_.number}"
    current.log(LogAction.ROUND_BYE_RESTORED, summary, player_id=player.id)


def why_not_restore_bye(state: EventState, round_: Round, player: Player) -> Conflict | None:
    stand_by_plays = any(state.players[game.b_id].stand_by for game in state.games[round_.number])
    if round_.bye_id or stand_by_plays or player.stand_by or player.id in state.seated(round_):
        return Conflict(f"Round {round_.number} has changed since.", code=Code.SUPERSEDED)
    return why_not_reseat(state, round_)
