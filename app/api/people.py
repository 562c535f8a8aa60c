"""People across events, and their ratings."""

from datetime import date
from typing import Annotated, Self

from fastapi import APIRouter, Body
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

from app.api.deps import Caller, Db, KnownCaller
from app.api.problems import responses
from app.api.work import OwnClub, Work
from app.rules.club.ratings import fit_ratings
from app.services.club import erasure, merging
from app.work.queue import Lane

router = APIRouter(tags=["People"])

_REFUSALS = responses(401, 403, 404, 409)
MOST_GAMES = 100_000


class EntryOut(BaseModel):
    event: str = Field(description="Its slug.")
    player_id: int
    rank: int | None = Field(description="Null until the event has standings with him in them.")


class PersonOut(BaseModel):
    id: int
    name: str
    rating: float | None = Field(description="Null with no games.")
    deviation: float | None
    games: int
    entries: list[EntryOut] = Field(description="In listed events, newest first.")


class RatingRow(BaseModel):
    person: int
    name: str
    rating: float
    deviation: float
    games: int
    provisional: bool


class Ratings(BaseModel):
    rows: list[RatingRow] = Field(description="Best first, the provisional after all the others.")


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Merge(_Body):
    into: StrictInt


class EntryMove(_Body):
    player_id: StrictInt
    to: StrictInt | None = Field(None, description="A person. Null makes a new one.")


class RatedGame(_Body):
    a: str = Field(max_length=200)
    b: str = Field(max_length=200)
    score: float = Field(description="a's: 1, 0.5 or 0.", json_schema_extra={"enum": [0, 0.5, 1]})
    date: date

    @model_validator(mode="after")
    def _is_a_game(self) -> Self:
        if self.score not in (0, 0.5, 1):
            raise ValueError("A score is 1, 0.5 or 0")
        if self.a == self.b:
            raise ValueError("A game needs two different players")
        return self


class GamesToRate(_Body):
    games: list[RatedGame] = Field(max_length=MOST_GAMES)


class FittedRow(BaseModel):
    id: str
    rating: float
    deviation: float


class Fitted(BaseModel):
    rows: list[FittedRow] = Field(description="Best first.")


@router.get("/people/{person_id}", summary="Read a person", responses=responses(401, 404))
async def get_person(club: OwnClub, actor: Caller, person_id: int) -> PersonOut:
    """One who has been merged gives the person that remains."""
    career = await club.career(actor, person_id)
    own = career.rating
    return PersonOut(
        id=career.person,
        name=career.name,
        rating=round(own.rating, 2) if own else None,
        deviation=round(own.deviation, 2) if own else None,
        games=len(career.games),
        entries=[
            EntryOut(event=event.slug, player_id=entry.player_id, rank=entry.rank)
            for event, entry in career.appearances
        ],
    )


@router.post("/people/{person_id}/merge", summary="Merge two people", responses=_REFUSALS)
async def merge_people(
    club: OwnClub,
    db: Db,
    actor: KnownCaller,
    person_id: int,
    body: Annotated[Merge, Body(examples=[{"into": 4}])],
) -> PersonOut:
    """Refused if both are in one event (R1). The console's log of people can undo it."""
    remains = await run_in_threadpool(merging.merge, db, actor, person_id, body.into)
    return await get_person(club, actor, remains)


@router.post("/people/{person_id}/move", summary="Move one of his entries", responses=_REFUSALS)
async def move_entry(
    club: OwnClub,
    db: Db,
    actor: KnownCaller,
    person_id: int,
    body: Annotated[EntryMove, Body(examples=[{"player_id": 3, "to": None}])],
) -> PersonOut:
    """Gives the person whose entry it then is."""
    owner = await run_in_threadpool(
        merging.move_entry, db, actor, person_id, body.player_id, body.to
    )
    return await get_person(club, actor, owner)


@router.post("/people/{person_id}/erase", summary="Erase a person", responses=_REFUSALS)
async def erase_person(club: OwnClub, db: Db, actor: KnownCaller, person_id: int) -> PersonOut:
    """It cannot be undone (R2). His page in the console lists the snapshots that still name him."""
    return await get_person(
        club, actor, await run_in_threadpool(erasure.erase, db, actor, person_id)
    )


@router.get("/ratings", summary="Read the ratings")
async def get_ratings(club: OwnClub) -> Ratings:
    """Of everybody who has played in a listed event (R4)."""
    ledger = await club.ledger()

    def rows() -> list[RatingRow]:
        return [
            RatingRow(
                person=each.person,
                name=each.name,
                rating=round(each.rating.rating, 2),
                deviation=round(each.rating.deviation, 2),
                games=each.rating.games,
                provisional=each.rating.provisional,
            )
            for each in ledger.rated
        ]

    return Ratings(rows=await run_in_threadpool(rows))


_GAME = {"a": "Sample Able", "b": "Sample Baker", "score": 1, "date": "2027-01-09"}


@router.post("/tools/ratings", summary="Rate any games")
async def rate_games(
    work: Work, body: Annotated[GamesToRate, Body(examples=[{"games": [_GAME]}])]
) -> Fitted:
    """By R4. Nothing is stored."""
    games = [(each.a, each.b, each.score, each.date.toordinal()) for each in body.games]
    fitted = await work.run(Lane.PUBLIC, lambda bench: bench.apart(fit_ratings, games))
    rows = [
        FittedRow(id=who, rating=round(own.rating, 2), deviation=round(own.deviation, 2))
        for who, own in fitted.items()
    ]
    return Fitted(rows=sorted(rows, key=lambda row: -row.rating))
