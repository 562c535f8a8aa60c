"""Friendlies: games for two friends, with no event and no judge."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.api.deps import Db, KnownCaller, VisitorMark
from app.api.problems import responses
from app.api.work import Work
from app.rules.army import Battalion
from app.rules.terms import Seat
from app.services.friendlies import agreements, starts
from app.services.friendlies.friendlies import Proposal, latest_game_id, view_friendly
from app.services.friendlies.seats import Friend
from app.services.friendlies.starts import NewFriendly
from app.services.games.clock import ClockState, clock_state
from app.work.friendlies import carry_out

router = APIRouter(prefix="/friendlies", tags=["Friendlies"])

_REFUSALS = responses(401, 403, 404, 409)
_A = {"name": "Sample Able", "side": "axis", "list": {"battalion": "de-grenadier"}}
_B = {"name": "Sample Baker", "side": "allied", "list": {"battalion": "us-rifle"}}


class FriendlyTokens(BaseModel):
    a: str
    b: str


class FriendlyStarted(BaseModel):
    game: int = Field(description="Its id, for the routes under `/games`.")
    tokens: FriendlyTokens = Field(description="Shown only now. `/p/TOKEN` is the player's page.")


class FriendlyOut(BaseModel):
    game: int
    latest_game: int = Field(description="This game, or its latest rematch.")
    names: dict[Seat, str]
    begun: bool = Field(description="Whether both battalions are settled.")
    brought: dict[Seat, Battalion] = Field(description="The battalions so far, until it has begun.")
    clock: ClockState
    seconds_left: int
    proposals: list[Proposal] = Field(description="Those that can be made or agreed to now.")
    asked_by: Seat | None
    asked_for: Proposal | None
    kept_until: datetime


@router.post("", summary="Start a friendly", status_code=201, responses=responses(403, 409))
async def start_friendly(
    work: Work,
    db: Db,
    visitor: VisitorMark,
    new: Annotated[NewFriendly, Body(examples=[{"a": _A, "b": _B}, {"a": _A}])],
) -> FriendlyStarted:
    """With both players given, sides are set at once. Only the two tokens reach the game (G5)."""
    started = await carry_out(work, lambda: starts.plan_start(db, new, visitor))
    return FriendlyStarted(game=started.game_id, tokens=FriendlyTokens(**started.tokens))


@router.get("/{game_id}", summary="Read a friendly", responses=responses(401, 404))
def get_friendly(db: Db, actor: KnownCaller, game_id: int) -> FriendlyOut:
    """What it has beyond `GET /games/{game_id}`."""
    view = view_friendly(db, actor, game_id)
    game = view.game
    return FriendlyOut(
        game=game_id,
        latest_game=latest_game_id(game.state),
        names=game.names,
        begun=view.begun,
        brought=view.brought,
        clock=clock_state(game.round),
        seconds_left=game.seconds_left,
        proposals=view.open_proposals,
        asked_by=view.asked_by,
        asked_for=view.asked_for,
        kept_until=view.kept_until,
    )


@router.post("/{game_id}/join", summary="Join a friendly", responses=_REFUSALS)
async def join_friendly(
    work: Work, db: Db, actor: KnownCaller, game_id: int, b: Annotated[Friend, Body(examples=[_B])]
) -> FriendlyOut:
    """The holder of token `b` names himself and his list, and sides are set.

    A typed-in battalion first needs the other player to agree to `accept_list`.
    """
    await carry_out(work, lambda: starts.plan_join(db, actor, game_id, b))
    return await run_in_threadpool(get_friendly, db, actor, game_id)


@router.put("/{game_id}/proposals/{proposal}", summary="Ask, or agree", responses=_REFUSALS)
def ask(db: Db, actor: KnownCaller, game_id: int, proposal: Proposal) -> FriendlyOut:
    """It is done once both players have sent it. A new proposal replaces one that waits."""
    agreements.ask(db, actor, game_id, proposal)
    return get_friendly(db, actor, game_id)


@router.delete("/{game_id}/proposals/{proposal}", summary="Decline", responses=_REFUSALS)
def decline(db: Db, actor: KnownCaller, game_id: int, proposal: Proposal) -> FriendlyOut:
    """Refuses the opponent's proposal, or takes back one's own."""
    agreements.decline(db, actor, game_id, proposal)
    return get_friendly(db, actor, game_id)


@router.post("/{game_id}/rematch", summary="Play again with sides swapped", responses=_REFUSALS)
async def rematch(work: Work, db: Db, actor: KnownCaller, game_id: int) -> FriendlyOut:
    """A new game for the same two tokens, who swap battalions. Asking again gives the same one."""
    next_id = await carry_out(work, lambda: starts.plan_rematch(db, actor, game_id))
    return await run_in_threadpool(get_friendly, db, actor, next_id)
