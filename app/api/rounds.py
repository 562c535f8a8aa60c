"""Rounds: pairing, drafts and the clock."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from app.api.cache import UNCHANGED, tagged_by_content
from app.api.deps import Caller, Db, KnownCaller
from app.api.games import GameOut
from app.api.problems import responses
from app.services.core.access import PUBLIC
from app.services.core.pairings import Pairings, pairings_of
from app.services.core.reading import read_event
from app.services.games import clock
from app.services.games.clock import ClockCommand, ClockState
from app.services.games.games import view_round
from app.services.rounds import latecomers, rounds, seating
from app.services.rounds.rounds import NewRound

router = APIRouter(prefix="/events/{slug}/rounds", tags=["Rounds"], responses=responses(401, 404))

_REFUSALS = responses(403, 409)


class RoundOut(BaseModel):
    number: int
    final: bool
    draft: bool
    bye: int | None = Field(description="A player's id. In a round robin, who sits out (P11).")
    last_day: date | None = Field(description="Only in a league (L1).")
    note: str = Field(description="Why the bye went where it did, or why these finalists.")
    games: list[GameOut]


class Clock(BaseModel):
    state: ClockState
    seconds_left: int = Field(description="By the server's time. Negative once time is up.")


class TwoPlayers(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"players": [3, 9]}]})

    players: tuple[int, int]


class SwapCosts(BaseModel):
    costs: list[str] = Field(description="Rematches, wider gaps and the like, in sentences.")


@router.post("", summary="Pair a round", status_code=201, responses=_REFUSALS)
def pair_round(
    db: Db, actor: KnownCaller, slug: str, new: Annotated[NewRound, Body(examples=[{"number": 1}])]
) -> RoundOut:
    """It must be the next round, and every earlier game must have a final result (P7).

    In a league only the final waits for them (L2).
    """
    rounds.pair(db, actor, slug, new)
    return get_round(db, actor, slug, new.number)


@router.get("/{number}", summary="Read a round")
def get_round(db: Db, actor: Caller, slug: str, number: int) -> RoundOut:
    view = view_round(db, actor, slug, number)
    return RoundOut(
        number=number,
        final=view.round.final,
        draft=not view.round.published,
        bye=view.round.bye_id,
        last_day=view.round.last_day,
        note=view.round.note,
        games=[GameOut.of(game) for game in view.games],
    )


@router.get(
    "/{number}/pairings",
    summary="Read a round for a display",
    response_model=Pairings,
    responses=UNCHANGED,
)
def get_pairings(db: Db, request: Request, slug: str, number: int) -> Response:
    """With names and points, and no terrain. Send the ETag back in If-None-Match to get 304."""
    state = read_event(db, PUBLIC, slug)
    return tagged_by_content(request, pairings_of(state, state.published_round(number)))


@router.post("/{number}/publish", summary="Publish a draft", responses=_REFUSALS)
def publish_round(db: Db, actor: KnownCaller, slug: str, number: int) -> RoundOut:
    rounds.publish(db, actor, slug, number)
    return get_round(db, actor, slug, number)


@router.delete("/{number}", summary="Withdraw a round", status_code=204, responses=_REFUSALS)
def withdraw_round(db: Db, actor: KnownCaller, slug: str, number: int) -> None:
    """Only the latest round, and only while it has no results."""
    rounds.withdraw(db, actor, slug, number)


@router.post("/{number}/swap", summary="Swap two players", responses=_REFUSALS)
def swap_players(
    db: Db, actor: KnownCaller, slug: str, number: int, body: TwoPlayers, preview: bool = False
) -> SwapCosts:
    """Naming the player with the bye moves the bye. With `preview` nothing changes."""
    action = seating.swap_costs if preview else seating.swap
    return SwapCosts(costs=action(db, actor, slug, number, *body.players))


@router.post(
    "/{number}/give-seat", summary="Give away a dropped player's seat", responses=_REFUSALS
)
def give_seat(db: Db, actor: KnownCaller, slug: str, number: int, body: TwoPlayers) -> RoundOut:
    """The first player, who has no game, takes the seat of the second, who has dropped."""
    seating.give_seat(db, actor, slug, number, *body.players)
    return get_round(db, actor, slug, number)


@router.post("/{number}/games", summary="Add a game", status_code=201, responses=_REFUSALS)
def add_game(db: Db, actor: KnownCaller, slug: str, number: int, body: TwoPlayers) -> RoundOut:
    """Seats two who have no game: late entrants, the player with the bye, or the stand-by."""
    latecomers.add_game(db, actor, slug, number, *body.players)
    return get_round(db, actor, slug, number)


@router.delete("/{number}/bye", summary="Take a bye back", responses=_REFUSALS)
def take_bye_back(db: Db, actor: KnownCaller, slug: str, number: int) -> RoundOut:
    """Only in the latest round, and from a player who has dropped (P4)."""
    latecomers.take_bye_back(db, actor, slug, number)
    return get_round(db, actor, slug, number)


@router.get("/{number}/clock", summary="Read the round clock")
def get_clock(db: Db, actor: Caller, slug: str, number: int) -> Clock:
    """A table's own time is this plus its game's `extra_minutes`."""
    state, seconds = clock.read_clock(db, actor, slug, number)
    return Clock(state=state, seconds_left=seconds)


@router.post("/{number}/clock", summary="Start, pause or reset the clock", responses=_REFUSALS)
def set_clock(
    db: Db,
    actor: KnownCaller,
    slug: str,
    number: int,
    command: Annotated[ClockCommand, Body(examples=[{"action": "start"}])],
) -> Clock:
    clock.set_clock(db, actor, slug, number, command.action)
    return get_clock(db, actor, slug, number)
