"""What a player should do next. A whole hall asks at once, so nothing here looks at everybody."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.errors import NotFound
from app.rules.event import GameStatus, PlayerStatus
from app.services.core.access import Actor, player_actor
from app.services.core.reading import read_event
from app.services.core.state import EventState
from app.services.entries.army_lists import Lists, lists_in, may_change_lists
from app.services.entries.readiness import Cause, Shortfall, is_checking_in, shortfalls_of
from app.services.games.games import GameView, lists_by_seat, view_game
from app.services.guidance.in_game import step_in_game
from app.services.guidance.offers import Act, Offer
from app.services.guidance.player_step import PlayerStep, PlayerStepKind, Reminder, ToCome
from app.services.guidance.table import Prospect, prospects
from app.store.database import Database
from app.store.tables import Game, Player, Round

Kind = PlayerStepKind


@dataclass(frozen=True)
class PlayerNow:
    """His step, with what was read to work it out."""

    step: PlayerStep
    view: GameView | None
    """His game in hand."""
    prospects: Sequence[Prospect]
    """What either choice of side would bring, until that game has sides or a final result."""
    own_lists: Lists
    """While he has no game in that round."""
    may_change_lists: bool

    @property
    def playing(self) -> bool:
        return self.view is not None and self.view.game.status != GameStatus.FINAL


def read_player_now(
    db: Database, actor: Actor, slug: str, player_id: int, game_id: int | None = None
) -> PlayerNow:
    """A judge is shown what the player is, with no draft in it."""
    state = read_event(db, actor, slug)
    player = state.player(player_id)
    actor.require_player(state.event.id, player_id)
    own = player_actor(player)
    state = read_event(db, own, slug)
    return player_now(db, own, state, state.player(player_id), game_id)


def player_now(
    db: Database, actor: Actor, state: EventState, player: Player, game_id: int | None = None
) -> PlayerNow:
    """`actor` and `state` are the player's own. `game_id` chooses among a league's open games."""
    now = _as_things_stand(db, actor, state, player, game_id)
    if state.event.away:
        return replace(now, step=replace(now.step, offers=(), also=()), may_change_lists=False)
    return now


def _as_things_stand(
    db: Database, actor: Actor, state: EventState, player: Player, game_id: int | None
) -> PlayerNow:
    if view := _current_game(db, actor, state, player, game_id):
        # The game was read later than the state, so its own is the one that fits it.
        state, player = view.state, view.state.player(player.id)
        if view.game.status != GameStatus.FINAL:
            return _at_table(db, view, player)
    own_lists: Lists = {}
    if state.settings.has_battalions and not state.champion:
        own_lists = lists_in(db, actor, state, [player]).get(player.id, {})
    shortfalls = [] if state.champion else shortfalls_of(state, player, own_lists)
    may_change = bool(shortfalls or not view) and may_change_lists(db, state, player)
    step = _away_from_table(state, player, view, shortfalls, may_change)
    if not state.published and player.status != PlayerStatus.DROPPED:
        step = replace(step, reminders=_reminders(own_lists))
    return PlayerNow(step, view, [], {} if view else own_lists, may_change)


def game_in_hand(state: EventState, player: Player, game_id: int | None = None) -> Game | None:
    """The open game that is asked for, or the most pressing, or else the latest round's."""
    if unfinished := state.unfinished_games(player.id):
        return next((game for game in unfinished if game.id == game_id), unfinished[0])
    round_ = state.current_round
    return state.games_by_player[round_.number].get(player.id) if round_ else None


def _current_game(
    db: Database, actor: Actor, state: EventState, player: Player, game_id: int | None
) -> GameView | None:
    if (game := game_in_hand(state, player, game_id)) is None:
        return None
    try:
        view = view_game(db, actor, game.id)
    except NotFound:
        return None  # Its round was withdrawn a moment ago, and the page is about to hear of that.
    return view if view.seat else None


def _at_table(db: Database, view: GameView, player: Player) -> PlayerNow:
    assert view.seat is not None
    lists = lists_by_seat(db, view) if view.settings.has_battalions and not view.game.axis else {}
    step = step_in_game(view, view.seat, lists)
    shortfalls = shortfalls_of(view.state, player, lists[view.seat]) if lists else []
    may_change = bool(shortfalls) and may_change_lists(db, view.state, player)
    if may_change and not view.game.result and (offers := _list_offers(player, shortfalls)):
        also = [replace(offer, primary=False) for offer in step.offers]
        step = replace(step, kind=_list_kind(shortfalls), offers=offers + also)
    ahead = prospects(lists, view.seat) if any(lists.values()) and not view.game.declared else []
    return PlayerNow(replace(step, shortfalls=shortfalls), view, ahead, {}, may_change)


def _away_from_table(
    state: EventState,
    player: Player,
    view: GameView | None,
    shortfalls: Sequence[Shortfall],
    may_change: bool,
) -> PlayerStep:
    round_ = state.current_round

    def step(kind: PlayerStepKind, *offers: Offer, **facts: Any) -> PlayerStep:
        return PlayerStep(kind, offers, round_, shortfalls=shortfalls, **facts)

    if champion := state.champion:
        row = state.rows_by_player.get(player.id)
        kind = Kind.CHAMPION if champion.id == player.id else Kind.EVENT_OVER
        return step(kind, other=champion, place=row.rank if row else None)
    if player.status == PlayerStatus.DROPPED:
        return step(Kind.DROPPED if player.id in state.rows_by_player else Kind.NOT_IN_EVENT)
    check_in = Offer(Act.CHECK_IN, primary=not state.is_days_away, players=(player,))
    due = [check_in] if is_checking_in(state) and not (player.checked_in or player.stand_by) else []
    if player.status == PlayerStatus.WAITING:
        kind = Kind.WAITING_LIST if state.before_pairing else Kind.WAITING_FOR_JUDGE
        return step(kind, *due, place=state.places_in_line[player.id])
    to_be_paired = round_ is None or round_.number < state.settings.last_round
    if to_be_paired and (offers := _list_offers(player, shortfalls)):
        if may_change:
            return step(_list_kind(shortfalls), *offers)
        if not (view or due):
            return step(Kind.TAKE_LISTS_TO_JUDGE)
    if due:
        return step(Kind.CHECK_IN, *due)
    if round_ is None:
        held_up = any(each.blocks for each in shortfalls)
        return step(Kind.AWAIT_APPROVAL if held_up else Kind.READY)
    if round_.final:
        return step(Kind.WATCH_FINAL, game=state.games[round_.number][0])
    to_come = _to_come(state, player, round_)
    if view and view.awards and view.seat:
        award = view.awards[view.seat]
        provisional = state.is_provisional(round_, award)
        facts = {"award": award, "provisional": provisional, "to_come": to_come}
        return step(Kind.GAME_OVER, game=view.game, **facts)
    if round_.bye_id == player.id and (bye := state.bye_award(round_)):
        provisional = state.is_provisional(round_, bye)
        return step(Kind.BYE, award=bye, provisional=provisional, to_come=to_come)
    if round_.bye_id == player.id or state.sits_out(player, round_.number):
        return step(Kind.SITS_OUT, to_come=to_come)
    return step(Kind.NO_GAME, to_come=to_come)


def _list_offers(player: Player, shortfalls: Sequence[Shortfall]) -> list[Offer]:
    """For the lists that are his to mend. One that awaits approval is a judge's."""
    own = (Cause.NO_LIST, Cause.OUTDATED_LIST)
    sides = tuple(each.side for each in shortfalls if each.side and each.cause in own)
    return [Offer(Act.ENTER_LISTS, primary=True, players=(player,), sides=sides)] if sides else []


def _list_kind(shortfalls: Sequence[Shortfall]) -> PlayerStepKind:
    missing = any(each.cause == Cause.NO_LIST for each in shortfalls)
    return Kind.ADD_LISTS if missing else Kind.CHANGE_LIST


def _reminders(lists: Lists) -> list[Reminder]:
    return [
        Reminder(side, reminder)
        for side, registered in lists.items()
        if not (registered.battalion.custom or registered.battalion.outdated)
        for reminder in registered.battalion.reminders
    ]


def _to_come(state: EventState, player: Player, round_: Round) -> ToCome:
    if round_.number >= state.settings.rounds:
        return ToCome.FINAL if state.settings.final else ToCome.LAST_RESULTS
    return ToCome.STAND_BY if player.stand_by else ToCome.NEXT_ROUND
