"""Players: registration, lists and places."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel, ConfigDict, Field

from app.api.deps import Caller, Db, KnownCaller, VisitorMark
from app.api.problems import responses
from app.rules.event import PlayerStatus
from app.rules.event.declared import Declaration
from app.rules.terms import Side
from app.services.core.reading import read_event
from app.services.entries import army_lists, links, places, players, removal
from app.services.entries.army_lists import RegisteredList
from app.services.entries.players import NewPlayer, PlayerChanges
from app.services.entries.removal import EntriesToRemove
from app.store.tables import Player

router = APIRouter(prefix="/events/{slug}/players", tags=["Players"], responses=responses(401, 404))

_ENTRY = {"name": "Sample Player", "club": "Sample Club"}


class PlayerOut(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    name: str
    club: str | None
    status: PlayerStatus
    stand_by: bool
    side: Declaration = Field(description="Binding where sides are declared (P12).")


class ListedPlayer(PlayerOut):
    person: int = Field(description="The id of the person whose entry it is (R1).")


class PlayerList(BaseModel):
    players: list[ListedPlayer]


class PlayerDetail(ListedPlayer):
    checked_in: bool
    sits_out: list[int] = Field(description="The rounds of a league that he does not play (L5).")
    axis: RegisteredList | None = Field(description="Hidden from others until lists close.")
    allied: RegisteredList | None
    private: "PrivateDetails | None" = Field(description="For a judge and the player alone.")


class PrivateDetails(BaseModel):
    contact: str | None
    shares_contact: bool
    fixed_table: int | None
    paid: bool
    answers: dict[str, str] = Field(description="By question.")
    door_code: str = Field(description="With it he claims his entry on another server.")


class Link(BaseModel):
    token: str = Field(description="The player's own. His private link is `/p/{token}`.")


class Registered(Link, PlayerOut):
    pass


class Removed(BaseModel):
    removed: int
    kept: list[PlayerOut] = Field(description="They have been paired, so can only be dropped.")

    model_config = ConfigDict(json_schema_extra={"examples": [{"removed": 2, "kept": []}]})


def _out(player: Player) -> PlayerOut:
    return PlayerOut.model_validate(player)


@router.get("", summary="List the players")
def list_players(db: Db, actor: Caller, slug: str) -> PlayerList:
    state = read_event(db, actor, slug)
    entries = state.players.values()
    return PlayerList(
        players=[ListedPlayer(**_out(p).model_dump(), person=state.people[p.id]) for p in entries]
    )


@router.post("", summary="Register a player", status_code=201, responses=responses(403, 409))
def register_player(
    db: Db,
    actor: Caller,
    slug: str,
    new: Annotated[NewPlayer, Body(examples=[_ENTRY])],
    visitor: VisitorMark,
) -> Registered:
    """Anyone can while registration is open; a judge always. Lists can be added later."""
    entry = players.register(db, actor, slug, new, visitor)
    return Registered(**_out(entry.player).model_dump(), token=entry.token)


@router.post("/remove", summary="Remove many entries", responses=responses(403))
def remove_players(
    db: Db,
    actor: KnownCaller,
    slug: str,
    search: Annotated[EntriesToRemove, Body(examples=[{"ids": [17, 18]}])],
) -> Removed:
    """All in one step, which cannot be undone. Before round 1, the waiting list moves up."""
    done = removal.remove_entries(db, actor, slug, search)
    return Removed(removed=len(done.removed), kept=[_out(player) for player in done.kept])


@router.get("/{player_id}", summary="Read a player and his lists")
def get_player(db: Db, actor: Caller, slug: str, player_id: int) -> PlayerDetail:
    lists = army_lists.read_lists(db, actor, slug, player_id).get(player_id, {})
    state = read_event(db, actor, slug)
    player = state.player(player_id)
    private = PrivateDetails.model_validate(player, from_attributes=True)
    return PlayerDetail(
        **_out(player).model_dump(),
        person=state.people[player_id],
        checked_in=player.checked_in,
        sits_out=player.sits_out,
        axis=lists.get("axis"),
        allied=lists.get("allied"),
        private=private if actor.acts_for(state.event.id, player_id) else None,
    )


@router.patch("/{player_id}", summary="Change an entry", responses=responses(403, 409))
def update_player(
    db: Db,
    actor: KnownCaller,
    slug: str,
    player_id: int,
    changes: Annotated[PlayerChanges, Body(examples=[{"club": "Sample Club"}])],
) -> PlayerDetail:
    """The player can until round 1 is paired, or all through a league; a judge always."""
    players.update_player(db, actor, slug, player_id, changes)
    return get_player(db, actor, slug, player_id)


@router.delete(
    "/{player_id}", summary="Remove an entry", status_code=204, responses=responses(403, 409)
)
def remove_player(db: Db, actor: KnownCaller, slug: str, player_id: int) -> None:
    """Only somebody who has never been paired can be removed."""
    players.remove_player(db, actor, slug, player_id)


@router.post("/{player_id}/drop", summary="Drop a player", responses=responses(403))
def drop_player(db: Db, actor: KnownCaller, slug: str, player_id: int) -> PlayerOut:
    return _out(places.drop_player(db, actor, slug, player_id))


@router.post(
    "/{player_id}/return", summary="Return or admit a player", responses=responses(403, 409)
)
def admit_player(db: Db, actor: KnownCaller, slug: str, player_id: int) -> PlayerOut:
    """Makes a dropped or waiting player active, even beyond the capacity."""
    return _out(places.admit_player(db, actor, slug, player_id))


@router.post("/{player_id}/check-in", summary="Check a player in", responses=responses(403, 409))
def check_in(
    db: Db, actor: KnownCaller, slug: str, player_id: int, present: bool = True
) -> PlayerDetail:
    places.check_in(db, actor, slug, player_id, present=present)
    return get_player(db, actor, slug, player_id)


@router.post("/{player_id}/link", summary="Replace a private link", responses=responses(403))
def reissue_link(db: Db, actor: KnownCaller, slug: str, player_id: int) -> Link:
    """Every earlier token of the player stops working, and he gets a new door code."""
    return Link(token=links.reissue_link(db, actor, slug, player_id))


@router.post(
    "/{player_id}/lists/{side}/approve",
    summary="Approve a typed-in battalion",
    responses=responses(403),
)
def approve_list(db: Db, actor: KnownCaller, slug: str, player_id: int, side: Side) -> PlayerDetail:
    army_lists.approve_list(db, actor, slug, player_id, side)
    return get_player(db, actor, slug, player_id)
