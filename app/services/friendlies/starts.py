"""Start a friendly, join one, and play it again.

Each has a plan, which checks the request and says what table it needs, and then a write. The
table is made in between, where nobody waits for it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session

from app.errors import Code, Conflict, Forbidden, Invalid, NotFound, Refusal
from app.rules.army import Battalion
from app.rules.event import EventSettings, GameStatus
from app.rules.terms import SEATS, Seat, other_seat
from app.services.core.access import PUBLIC, Actor
from app.services.core.change import GameChange, change_game
from app.services.core.hidden_events import new_hidden_slug
from app.services.core.loading import load_state
from app.services.core.tokens import issue_token
from app.services.entries.army_lists import legal_battalion
from app.services.friendlies import room
from app.services.friendlies.friendlies import FriendlyView, Proposal, view_friendly
from app.services.friendlies.seats import (
    Friend,
    begin,
    check_opposed,
    friendly_of,
    start_game,
    take_seat,
)
from app.services.games.games import GameView
from app.services.games.ready_tables import ReadyTables
from app.services.packs.packs import DEFAULT_PACK, pack_of, read_pack
from app.store.database import Database
from app.store.tables import Event, Friendly, Game, Player, Round, utc_now

MOST_GAMES = 20
"""A friendly and its rematches, which are the rounds of its hidden event."""

_T = TypeVar("_T")


class NewFriendly(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pack: str = Field(DEFAULT_PACK, max_length=100, description="The army lists.")
    a: Friend
    b: Friend | None = Field(None, description="If left out, he joins later with his token.")


@dataclass(frozen=True)
class Started:
    game_id: int
    tokens: dict[Seat, str]


@dataclass(frozen=True)
class Plan(Generic[_T]):
    aggressions: tuple[int, int] | None
    """None if no table is needed."""
    write: Callable[[ReadyTables | None], _T]


def plan_start(db: Database, new: NewFriendly, visitor: str) -> Plan[Started]:
    room.check_turned_on(db)
    try:
        summary, pack = read_pack(db, new.pack)
    except NotFound as missing:
        raise Invalid(missing.message, field="pack") from None
    friends: dict[Seat, Friend] = {"a": new.a}
    if new.b:
        check_opposed(new.a.name, new.a.side, new.b)
        friends["b"] = new.b
    battalions = {s: legal_battalion(pack, each.side, each.list) for s, each in friends.items()}

    def write(tables: ReadyTables | None) -> Started:
        with db.write() as session:
            pack_of(session, summary.version_id)  # It may have been deleted meanwhile.
            room.make_room(db, session, visitor)
            current = _empty_friendly(session, summary.version_id, visitor)
            for seat, friend in friends.items():
                take_seat(current, seat, friend, battalions[seat])
            if tables:
                _keep(current, tables)
                begin(current)
            tokens = {
                seat: issue_token(session, "player", player_id=current.player(seat).id)
                for seat in SEATS
            }
        return Started(current.game.id, tokens)

    return Plan(_aggressions(*battalions.values()) if new.b else None, write)


def plan_join(db: Database, actor: Actor, game_id: int, friend: Friend) -> Plan[None]:
    """Joining accepts the first player's battalion. One that he types in waits for the first."""
    view = view_friendly(db, actor, game_id)
    if refusal := why_not_join(view):
        raise refusal
    first = view.brought["a"]
    check_opposed(view.game.players["a"].name, first.side, friend)
    _, pack = read_pack(db, view.game.state.pack_id, view.game.state.pack_version)
    battalion = legal_battalion(pack, friend.side, friend.list)

    def write(tables: ReadyTables | None) -> None:
        with change_game(db, actor, game_id) as current:
            friendly = friendly_of(current)
            if too_late := _too_late_to_join(friendly.begun, current.game):
                raise too_late
            take_seat(current, "b", friend, battalion)
            _keep(current, tables)
            if battalion.custom:
                friendly.asked_by, friendly.asked_for = "b", Proposal.ACCEPT_LIST
            else:
                begin(current)

    return Plan(_aggressions(first, battalion), write)


def plan_rematch(db: Database, actor: Actor, game_id: int) -> Plan[int]:
    """The players swap battalions, on a new table. A game has one rematch, whoever asks."""
    view = view_friendly(db, actor, game_id)
    state, number = view.game.state, view.game.round.number
    if later := state.games.get(number + 1):
        return Plan(None, lambda _: later[0].id)
    room.check_turned_on(db)
    if refusal := why_not_rematch(view.game):
        raise refusal

    def write(tables: ReadyTables | None) -> int:
        with change_game(db, actor, game_id) as current:
            session, event, last = current.session, current.event, current.game
            if current.settings.rounds > number:
                return load_state(session, event).games[number + 1][0].id
            if last.status != GameStatus.FINAL or last.axis is None:
                raise Conflict("The result has just been reopened.", code=Code.STALE)
            event.settings = event.settings | {"rounds": number + 1}
            current.round, current.game = _add_game(
                session, event, number + 1, last.a_id, last.b_id
            )
            _keep(current, tables)
            start_game(current, other_seat(cast(Seat, last.axis)))
        return current.game.id

    return Plan(_aggressions(*(view.game.battalions or {}).values()), write)


def may_rematch(db: Database, view: GameView) -> bool:
    return db.settings.friendlies and not why_not_rematch(view)


def why_not_rematch(view: GameView) -> Conflict | None:
    game = view.game
    if game.status != GameStatus.FINAL:
        return Conflict("Agree on this game's result first.", code=Code.ROUND_UNFINISHED)
    if game.axis is None:
        return Conflict("This game had no sides to swap. Start a new one.", code=Code.SIDES_NOT_SET)
    if view.round.number >= MOST_GAMES:
        return Conflict(
            f"These links have had {MOST_GAMES} games, which is the most. Start a new one.",
            code=Code.LIMIT_REACHED,
        )
    return None


def why_not_join(view: FriendlyView) -> Refusal | None:
    if view.game.seat != "b":
        return Forbidden("Only the second player joins, with his own link.")
    return _too_late_to_join(view.begun, view.game.game)


def _too_late_to_join(begun: bool, game: Game) -> Conflict | None:
    if begun:
        return Conflict("Both battalions are already in this game.", code=Code.SIDES_SET)
    if game.status == GameStatus.FINAL:
        return Conflict("This game is over.", code=Code.RESULT_FINAL)
    return None


def _aggressions(one: Battalion, other: Battalion) -> tuple[int, int]:
    return one.aggression, other.aggression


def _keep(current: GameChange, tables: ReadyTables | None) -> None:
    assert tables is not None
    friendly_of(current).tables = tables.model_dump(mode="json")


def _empty_friendly(session: Session, pack_version_id: int, visitor: str) -> GameChange:
    event = Event(
        slug=new_hidden_slug(),
        name="Friendly game",
        friendly=True,
        seed=0,
        pack_version_id=pack_version_id,
        settings=EventSettings(rounds=1, final=False).model_dump(mode="json"),
        revision=1,
    )
    session.add(event)
    session.flush()
    # No name has a key with capitals, so neither player can clash with an empty seat.
    a, b = (
        Player(event_id=event.id, number=number, name="Your friend", name_key=f"SEAT {number}")
        for number in (1, 2)
    )
    kept_until = utc_now() + room.KEPT_UNANSWERED
    session.add_all([a, b, Friendly(event_id=event.id, visitor=visitor, kept_until=kept_until)])
    session.flush()
    return GameChange(session, PUBLIC, event, *_add_game(session, event, 1, a.id, b.id), "a")


def _add_game(
    session: Session, event: Event, number: int, a_id: int, b_id: int
) -> tuple[Round, Game]:
    round_ = Round(event_id=event.id, number=number, published=True)
    session.add(round_)
    session.flush()
    game = Game(event_id=event.id, round_id=round_.id, table=1, a_id=a_id, b_id=b_id)
    session.add(game)
    session.flush()
    return round_, game
