"""A judge's changes to who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from sqlalchemy import delete
from sqlmodel import col

from app.errors import Code, Conflict, Invalid, Refusal
from app.rules.event import LogAction, PlayerStatus
from app.rules.swiss import (
    COSTS_NOTHING,
    Entrant,
    Pairing,
    compare,
    explain,
)
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.loading import load_state
from app.services.core.lookup import find_event, find_round
from app.services.core.reading import shared_state
from app.services.core.state import EventState
from app.services.rounds.drawing import STAND_BY_REASON, best_pairing
from app.services.rounds.opening import declared_sides, open_games
from app.services.rounds.placing import place_again
from app.store.database import Database
from app.store.tables import Game, Player, Round, Scenario
from app.store.tables.base import Document


@dataclass(frozen=True)
class _Swap:
    players: tuple[Player, Player]
    games: list[Game]
    entrants: list[Entrant[int]]
    before: Pairing[int]
    after: Pairing[int]
    bye: int | None
    """Who has the bye afterwards. A game against the stand-by is not counted here."""
    unseated: list[Player]
    """Who had a game or the bye, and has neither afterwards."""
    round_robin: bool

    @property
    def costs(self) -> list[str]:
        if self.round_robin:
            return ["They exchange all of their fixtures, and everyone still meets everyone."]
        costs = compare(self.entrants, self.before, self.after)
        if not self.unseated:
            return costs
        left = [f"{player.name} is left without a game." for player in self.unseated]
        return left + [cost for cost in costs if cost != COSTS_NOTHING]

    def other(self, id_: int) -> int:
        return _exchanged(id_, *self.players)


def swap_costs(
    db: Database, actor: Actor, slug: str, number: int, first: int, second: int
) -> list[str]:
    """What `swap` would cost, in sentences."""
    with db.read() as session:
        event = find_event(session, slug)
        actor.require_judge(event.id)
        round_ = find_round(session, actor, event, number)
        return _plan_swap(shared_state(db, session, actor, event), round_, first, second).costs


def swap(
    db: Database,
    actor: Actor,
    slug: str,
    number: int,
    first: int,
    second: int,
    seen: str | None = None,
) -> list[str]:
    """Two players change places. Swapping with the player who has the bye moves the bye.

    A dropped player can give up his seat this way, but gets neither a seat nor the bye (P4).
    """
    with change(db, actor, slug) as current:
        round_ = find_round(current.session, actor, current.event, number)
        state = load_state(current.session, current.event)
        marks.check_seen(seen, marks.seats(state, round_, (first, second)), f"round {number}")
        return _apply(current, state, round_, _plan_swap(state, round_, first, second))


def give_seat(
    db: Database,
    actor: Actor,
    slug: str,
    number: int,
    taker: int,
    leaver: int,
    seen: str | None = None,
) -> Game:
    """Somebody with no game takes the seat of a player who has dropped."""
    with change(db, actor, slug) as current:
        round_ = find_round(current.session, actor, current.event, number)
        state = load_state(current.session, current.event)
        if refusal := why_not_give_seat(state, round_, taker, leaver):
            raise refusal
        marks.check_seen(seen, marks.seats(state, round_, (taker, leaver)), f"round {number}")
        plan = _plan_swap(state, round_, taker, leaver)
        _apply(current, state, round_, plan)
    return plan.games[0]


def why_not_give_seat(state: EventState, round_: Round, taker: int, leaver: int) -> Refusal | None:
    if refusal := why_not_seat(state, round_, taker, leaver):
        return refusal
    if game := state.game_of(taker, round_):
        message = f"{state.players[taker].name} already plays {game.where}."
        return Conflict(message, code=Code.PLAYER_PAIRED)
    if state.players[leaver].status == PlayerStatus.ACTIVE or not state.game_of(leaver, round_):
        message = f"{state.players[leaver].name} has no seat to give up any more."
        return Conflict(message, code=Code.STALE)
    return why_not_swap(state, round_, taker, leaver)


def why_not_undo_swap(state: EventState, after: Document) -> Refusal | None:
    """`after` is as the log recorded it."""
    number = after["round"]
    if not 1 <= number <= len(state.rounds):
        return Conflict(f"Round {number} has been withdrawn.", code=Code.SUPERSEDED)
    round_, players = state.rounds[number - 1], _swapped(state, after)
    if _seats_of(state, round_, players) != after:
        return Conflict(f"Round {number} has changed since that swap.", code=Code.SUPERSEDED)
    one, two = players
    if state.settings.round_robin and (refusal := why_not_swap_fixtures(state, round_, one, two)):
        return refusal
    return why_not_seat(state, round_, one.id, two.id) or _why_not_exchange(state, round_, one, two)


def undo_swap(current: Change, state: EventState, before: Document, after: Document) -> None:
    """Put two players back as the log says they were, dropped or not."""
    round_, (one, two) = state.rounds[after["round"] - 1], _swapped(state, after)
    opponents = before["opponents"]
    bye = (one, two)[opponents.index("bye")].id if "bye" in opponents else round_.bye_id
    _apply(current, state, round_, _plan(state, round_, (one, two), bye))


def _swapped(state: EventState, after: Document) -> list[Player]:
    by_entry = {player.number: player for player in state.players.values()}
    return [by_entry[entry] for entry in after["entries"] if entry in by_entry]


def _apply(current: Change, state: EventState, round_: Round, plan: _Swap) -> list[str]:
    number = round_.number
    before = _seats_of(state, round_, plan.players)

    for game in plan.games:
        game.a_id, game.b_id = plan.other(game.a_id), plan.other(game.b_id)
        game.axis = game.roll_off = game.clock_running_since = None
        game.declared, game.clock_seconds = declared_sides(state, game.a_id, game.b_id), 0
        current.session.exec(delete(Scenario).where(col(Scenario.game_id) == game.id))
    round_.bye_id = plan.bye
    if not state.settings.round_robin:
        _explain_again(state, round_, plan)
    if not round_.published:
        place_again(state, round_, plan.entrants)

    for game in plan.games:
        a, b = state.seats(game).values()
        summary = f"Round {number}, {game.place} is now {a.name} v {b.name}"
        current.log(LogAction.GAME_RESEAT, summary, game=game)
    one, two = plan.players
    current.log(
        LogAction.ROUND_SWAP,
        f"{one.name} and {two.name} swapped in round {number}. {' '.join(plan.costs)}",
        before=before,
        after=_seats_of(state, round_, plan.players),
    )
    open_games(current, state, round_, plan.games)
    return plan.costs


def _seats_of(state: EventState, round_: Round, players: Sequence[Player]) -> Document:
    """Whom each player faces, for the log. Entry numbers stay true through export and import."""

    def opponent(player: Player) -> int | str | None:
        if game := state.game_of(player.id, round_):
            return state.players[game.a_id + game.b_id - player.id].number
        return "bye" if round_.bye_id == player.id else None

    return {
        "round": round_.number,
        "entries": [player.number for player in players],
        "opponents": [opponent(player) for player in players],
    }


def why_not_reseat(state: EventState, round_: Round) -> Conflict | None:
    """What stops any change to who sits where in this round."""
    if round_.final:
        return Conflict(
            "To change the finalists, pair the final again and name them.", code=Code.WRONG_ROUND
        )
    if round_.number != len(state.rounds):
        return Conflict("Only the latest round can be changed.", code=Code.WRONG_ROUND)
    return None


def why_not_seat(state: EventState, round_: Round, first: int, second: int) -> Refusal | None:
    """What stops any change to where these two sit."""
    if refusal := why_not_reseat(state, round_):
        return refusal
    if first == second:
        return Invalid("Choose two different players.")
    for id_ in (first, second):
        if (player := state.players.get(id_)) is None:
            return Invalid(f"This event has no player {id_}.")
        if not player.had_place:
            return Conflict(
                f"{player.name} has no place in the event.", code=Code.PLAYER_NOT_PLAYING
            )
        if state.sits_out(player, round_.number) and id_ not in state.seated(round_):
            return Conflict(f"{player.name} sits this round out.", code=Code.PLAYER_NOT_PLAYING)
    return None


def why_not_swap(state: EventState, round_: Round, first: int, second: int) -> Refusal | None:
    if refusal := why_not_seat(state, round_, first, second):
        return refusal
    one, two = state.players[first], state.players[second]
    if state.settings.round_robin and (refusal := why_not_swap_fixtures(state, round_, one, two)):
        return refusal
    if not {first, second} & state.seated(round_):
        return Conflict(
            f"Neither {one.name} nor {two.name} is in this round.", code=Code.PLAYER_NOT_PLAYING
        )
    for player, other in ((one, two), (two, one)):
        if player.stand_by:
            return Conflict(
                f"{player.name} is the stand-by. Swap the stand-by's opponent instead.",
                code=Code.STAND_BY,
            )
        gains_seat = state.game_of(other.id, round_) or other.id == round_.bye_id
        if (
            player.status != PlayerStatus.ACTIVE
            and gains_seat
            and not state.game_of(player.id, round_)
        ):
            return Conflict(f"{player.name} has dropped.", code=Code.PLAYER_NOT_PLAYING)
    return _why_not_exchange(state, round_, one, two)


def why_not_swap_fixtures(state: EventState, round_: Round, *players: Player) -> Conflict | None:
    """In round 1 two players exchange all of their fixtures, and everyone still meets once."""
    in_place = state.seated(round_) & {player.id for player in state.active}
    if round_.number == 1 and all(player.id in in_place for player in players):
        return None
    return Conflict(
        "In a round robin only two players of round 1 can change places. Any other swap would "
        "make some meet twice and others never (P11).",
        code=Code.NOT_IN_THIS_FORMAT,
    )


def _why_not_exchange(state: EventState, round_: Round, one: Player, two: Player) -> Refusal | None:
    games = [game for player in (one, two) if (game := state.game_of(player.id, round_))]
    if len(games) == 2 and games[0] is games[1]:
        return Invalid(f"{one.name} and {two.name} already play each other.")
    for game in games:
        if game.result:
            return Conflict(f"{game.title} already has a result.", code=Code.HAS_RESULT)
    return None


def _plan_swap(state: EventState, round_: Round, first: int, second: int) -> _Swap:
    if refusal := why_not_swap(state, round_, first, second):
        raise refusal
    players = state.players[first], state.players[second]
    bye = round_.bye_id and _exchanged(round_.bye_id, *players)
    if bye and bye in (first, second) and state.players[bye].status != PlayerStatus.ACTIVE:
        bye = None
    return _plan(state, round_, players, bye)


def _plan(
    state: EventState, round_: Round, players: tuple[Player, Player], bye: int | None
) -> _Swap:
    games = [game for player in players if (game := state.game_of(player.id, round_))]
    before = _pairing(state, round_)
    meets_stand_by = None if round_.bye_id else before.bye
    after = Pairing(
        tuple((_exchanged(a, *players), _exchanged(b, *players)) for a, b in before.games),
        bye or (meets_stand_by and _exchanged(meets_stand_by, *players)),
    )
    # Undoing a swap can seat somebody who left before round 1, so these two are ranked regardless.
    with_both = replace(state, left_early=state.left_early - {player.id for player in players})
    rows = with_both.standings_before(round_.number).rows
    entrants = [row.entrant(state.settings.ranking) for row in rows]
    seated, placed = state.seated(round_), {after.bye, *chain.from_iterable(after.games)}
    unseated = [player for player in players if player.id in seated and player.id not in placed]
    return _Swap(players, games, entrants, before, after, bye, unseated, state.settings.round_robin)


def _exchanged(id_: int, one: Player, two: Player) -> int:
    return {one.id: two.id, two.id: one.id}.get(id_, id_)


def _pairing(state: EventState, round_: Round) -> Pairing[int]:
    """The round as P2 sees it, where a game against the stand-by is the bye."""
    games, bye = [], round_.bye_id
    for game in state.games[round_.number]:
        if state.players[game.b_id].stand_by:
            bye = game.a_id
        else:
            games.append((game.a_id, game.b_id))
    return Pairing(tuple(games), bye)


def _explain_again(state: EventState, round_: Round, plan: _Swap) -> None:
    seated = {id_ for game in plan.after.games for id_ in game} | {plan.after.bye}
    entrants = [entrant for entrant in plan.entrants if entrant.id in seated]
    original = best_pairing(state, round_.number, entrants)
    why = explain(entrants, plan.after, original)
    reasons = dict(zip(plan.after.games, why.games, strict=True))
    for game in plan.games:
        game.reason = reasons.get((game.a_id, game.b_id), STAND_BY_REASON)
    if plan.after.bye != plan.before.bye:
        round_.note = (why.bye or "") if round_.bye_id else ""
