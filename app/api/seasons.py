"""Seasons and their tables."""

from typing import Annotated, Self

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.api.cache import UNCHANGED, tagged_by_content
from app.api.deps import Db, KnownCaller
from app.api.problems import responses
from app.api.work import OwnClub, download, gives_pdf, gives_sheet, show_pdf
from app.render.pdf import Paper
from app.services.club import seasons
from app.services.club.seasons import NewSeason, SeasonTable
from app.services.reports.sheets import SheetKind

router = APIRouter(prefix="/seasons", tags=["Seasons"])

_EXAMPLE = Body(examples=[{"name": "Season 2027", "events": [], "count": 3}])


class SeasonOut(BaseModel):
    slug: str
    name: str
    count: int


class SeasonList(BaseModel):
    seasons: list[SeasonOut]


class PlacingOut(BaseModel):
    event: str | None = Field(description="Its slug. Null if it is unlisted.")
    place: int
    players: int
    points: int
    counted: bool


class SeasonRowOut(BaseModel):
    rank: int = Field(description="Level totals share it.")
    person: int
    name: str
    points: int
    events: list[PlacingOut]


class SeasonStandings(BaseModel):
    season: str = Field(description="Its name.")
    count: int
    rows: list[SeasonRowOut]

    @classmethod
    def of(cls, table: SeasonTable) -> Self:
        rows = [
            SeasonRowOut(
                rank=row.rank,
                person=row.person,
                name=row.name,
                points=row.points,
                events=[
                    PlacingOut(
                        event=each.event.slug if each.event.listed else None,
                        place=each.place,
                        players=each.players,
                        points=each.points,
                        counted=index < len(row.counted),
                    )
                    for index, each in enumerate((*row.counted, *row.uncounted))
                ],
            )
            for row in table.rows
        ]
        return cls(season=table.season.name, count=table.season.count, rows=rows)


@router.get("", summary="List the seasons")
def list_seasons(db: Db) -> SeasonList:
    found = seasons.list_seasons(db)
    return SeasonList(seasons=[SeasonOut.model_validate(x, from_attributes=True) for x in found])


@router.post("", summary="Create a season", status_code=201, responses=responses(401, 403))
def create_season(db: Db, actor: KnownCaller, new: Annotated[NewSeason, _EXAMPLE]) -> SeasonOut:
    return SeasonOut.model_validate(seasons.create_season(db, actor, new), from_attributes=True)


@router.put("/{season}", summary="Change a season", responses=responses(401, 403, 404))
def change_season(
    db: Db, actor: KnownCaller, season: str, new: Annotated[NewSeason, _EXAMPLE]
) -> SeasonOut:
    """Give all of its events. Its address stays."""
    seasons.revise_season(db, actor, season, lambda _: new)
    return SeasonOut(slug=season, name=new.name, count=new.count)


@router.delete(
    "/{season}", summary="Delete a season", status_code=204, responses=responses(401, 403, 404)
)
def delete_season(db: Db, actor: KnownCaller, season: str) -> None:
    seasons.delete_season(db, actor, season)


@router.get(
    "/{season}/standings",
    summary="Read a season's table",
    response_model=SeasonStandings,
    responses=responses(404) | UNCHANGED,
)
async def get_season(club: OwnClub, request: Request, season: str) -> Response:
    """Only finished events count (R3). Send the ETag back in If-None-Match to get 304."""
    table = await club.season(season)
    return await run_in_threadpool(lambda: tagged_by_content(request, SeasonStandings.of(table)))


@router.get("/{season}/standings.pdf", **gives_pdf("Print a season's table", 404))
async def print_season(club: OwnClub, season: str, paper: Paper = "a4") -> Response:
    return show_pdf(await club.season_pdf(season, paper))


@router.get(
    "/{season}/files/standings.{kind}",
    **gives_sheet(
        "Download a season's table", "Rank,Name,Total,Event,Place,Players,Points,Counted\r\n", 404
    ),
)
async def download_season(club: OwnClub, season: str, kind: SheetKind) -> Response:
    return download(await club.season_sheet(season, kind))
