"""Who sits in each seat of a friendly, with which battalion."""

from pydantic import BaseModel, ConfigDict, Field

from app.errors import Invalid, Problem
from app.rules.army import Battalion, Selection
from app.rules.event import LogAction
from app.rules.event.declared import sides_by_seat
from app.rules.names import Name
from app.rules.spelling import name_key
from app.rules.terms import SEATS, Seat, Side, other_seat
from app.services.core.change import GameChange
from app.services.entries.army_lists import lists_of
from app.services.friendlies.room import KEPT
from app.services.games.scenarios import create_scenario
from app.store.tables import ArmyList, Friendly, utc_now

DEFAULT_NAMES: dict[Seat, str] = {"a": "Player 1", "b": "Player 2"}


class Friend(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    side: Side
    list: Selection = Field(description="A battalion of that side.")


def check_opposed(name: str, side: Side, second: Friend) -> None:
    """`name` and `side` are the first player's."""
    if second.side == side:
        message = f"{name} plays {side.title()}, so {second.name} needs the other side."
        raise Invalid(message, [Problem("S1", message)], field="side")
    if name_key(second.name) == name_key(name):
        raise Invalid(f"Both players are called {name}. Add an initial to one.", field="name")


def friendly_of(current: GameChange) -> Friendly:
    return current.session.get_one(Friendly, current.event.id)


def take_seat(current: GameChange, seat: Seat, friend: Friend, battalion: Battalion) -> None:
    player = current.player(seat)
    player.name, player.name_key = friend.name, name_key(friend.name)
    current.session.merge(
        ArmyList(
            player_id=player.id,
            side=friend.side,
            selection=friend.list.model_dump(mode="json", exclude_none=True),
            battalion=battalion.model_dump(mode="json"),
        )
    )
    current.session.flush()
    summary = f"{friend.name} brings {battalion.name}"
    current.log(LogAction.PLAYER_REGISTER, summary, game=current.game, player_id=player.id)


def begin(current: GameChange) -> None:
    """Each takes the side that he brought, and gets a copy of the other's list for a swap."""
    session, game = current.session, current.game
    axis: Seat = "a" if session.get(ArmyList, (game.a_id, "axis")) else "b"
    for seat in SEATS:
        own = session.get_one(ArmyList, (current.player(seat).id, sides_by_seat(axis)[seat]))
        other = current.player(other_seat(seat))
        session.add(ArmyList(player_id=other.id, **own.model_dump(exclude={"player_id"})))
    session.flush()
    friendly_of(current).begun = True
    start_game(current, axis)


def start_game(current: GameChange, axis: Seat) -> None:
    """On the friendly's ready tables."""
    friendly, game = friendly_of(current), current.game
    friendly.kept_until = utc_now() + KEPT
    friendly.asked_by = friendly.asked_for = None
    battalions = {
        seat: lists_of(current.session, current.player(seat).id)[
            sides_by_seat(axis)[seat]
        ].battalion
        for seat in SEATS
    }
    game.axis = axis
    current.session.add(create_scenario(current, battalions))
    summary = f"{current.player(axis).name} plays Axis"
    current.log(LogAction.GAME_SIDES, summary, after={"axis": axis}, game=game)
