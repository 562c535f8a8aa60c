"""An event's prizes, votes and ceremony."""

from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel, ConfigDict, Field, StrictInt

from app.api.deps import Db, KnownCaller
from app.api.problems import responses
from app.api.work import Work, gives_pdf, show_pdf
from app.render.pdf import Paper
from app.rules.club.prizes import PrizeKind
from app.services.core.access import PUBLIC
from app.services.core.reading import read_event
from app.services.prizes import ceremony, votes
from app.services.prizes.ceremony import NewPrize
from app.services.prizes.votes import open_votes
from app.services.prizes.winners import public_awards
from app.work.documents import Documents

router = APIRouter(prefix="/events/{slug}", tags=["Prizes"], responses=responses(404))

_REFUSALS = responses(401, 403, 409)


class AwardOut(BaseModel):
    kind: PrizeKind
    title: str
    player_id: int


class OpenVote(BaseModel):
    prize_id: int
    kind: PrizeKind
    title: str


class Awards(BaseModel):
    awards: list[AwardOut] = Field(description="The greatest first.")
    open_votes: list[OpenVote]


class PrizeAdded(BaseModel):
    id: int


class Vote(BaseModel):
    model_config = ConfigDict(extra="forbid")

    player_id: StrictInt


@router.get("/awards", summary="Read the prizes")
def get_awards(db: Db, slug: str) -> Awards:
    """They show once there is a champion or, with `hold_prizes`, as a judge reveals them (R5)."""
    state = read_event(db, PUBLIC, slug)
    return Awards(
        awards=[
            AwardOut(kind=each.kind, title=each.title, player_id=each.winner.id)
            for each in public_awards(state)
            if each.winner
        ],
        open_votes=[
            OpenVote(prize_id=each.id, kind=each.kind, title=each.title)
            for each in open_votes(state)
        ],
    )


@router.post(
    "/prizes", summary="Name a prize, or open a vote", status_code=201, responses=_REFUSALS
)
def add_prize(
    db: Db,
    actor: KnownCaller,
    slug: str,
    new: Annotated[NewPrize, Body(examples=[{"kind": "best_painted"}])],
) -> PrizeAdded:
    return PrizeAdded(id=ceremony.add_prize(db, actor, slug, new).id)


@router.delete("/prizes/{prize_id}", summary="Remove a prize", status_code=204, responses=_REFUSALS)
def remove_prize(db: Db, actor: KnownCaller, slug: str, prize_id: int) -> None:
    ceremony.remove_prize(db, actor, slug, prize_id)


@router.post("/prizes/{prize_id}/vote", summary="Vote", status_code=204, responses=_REFUSALS)
def cast_vote(
    db: Db,
    actor: KnownCaller,
    slug: str,
    prize_id: int,
    vote: Annotated[Vote, Body(examples=[{"player_id": 9}])],
) -> None:
    """With a player's token, once. It cannot be changed, since who chose whom is not stored."""
    votes.vote(db, actor, slug, prize_id, vote.player_id)


@router.post("/prizes/close-votes", summary="Close every vote", responses=_REFUSALS)
def close_votes(db: Db, actor: KnownCaller, slug: str) -> Awards:
    ceremony.close_votes(db, actor, slug)
    return get_awards(db, slug)


@router.post("/prizes/reveal", summary="Reveal the next prize", responses=_REFUSALS)
def reveal_next(db: Db, actor: KnownCaller, slug: str) -> Awards:
    ceremony.reveal_next(db, actor, slug)
    return get_awards(db, slug)


@router.get("/certificates.pdf", **gives_pdf("Print the certificates", 401, 403, 409))
async def print_certificates(
    work: Work, db: Db, actor: KnownCaller, slug: str, paper: Paper = "a4"
) -> Response:
    return show_pdf(await Documents(work, db, actor).certificates(slug, paper))
