"""Ratings, a person's page, and the seasons."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.api.deps import Db
from app.api.work import OwnClub
from app.render.rating_chart import rating_chart
from app.rules.club.ratings import PROVISIONAL_BELOW
from app.services.club.seasons import list_seasons
from app.services.core.access import PUBLIC
from app.web.kit import page, redirect
from app.web.kit.paging import Paging

router = APIRouter()


async def _page(request: Request, template: str, **context: Any) -> Response:
    return await run_in_threadpool(page, request, f"club/{template}", **context)


@router.get("/ratings")
async def ratings(request: Request, club: OwnClub, paging: Paging) -> Response:
    ledger = await club.ledger()
    found = await run_in_threadpool(lambda: paging.of(ledger.rated))
    return await _page(request, "ratings.html", found=found, enough=PROVISIONAL_BELOW)


@router.get("/people/{person_id}")
async def person(request: Request, club: OwnClub, person_id: int) -> Response:
    career = await club.career(PUBLIC, person_id)
    if career.person != person_id:
        return redirect(request, f"/people/{career.person}")
    return await _page(request, "person.html", career=career, chart=rating_chart)


@router.get("/seasons")
def seasons(request: Request, db: Db) -> Response:
    return page(request, "club/seasons.html", seasons=list_seasons(db))


@router.get("/seasons/{season}")
async def season_page(request: Request, club: OwnClub, season: str, paging: Paging) -> Response:
    table = await club.season(season)
    found = await run_in_threadpool(paging.of, table.rows)
    return await _page(request, "season.html", table=table, found=found)


@router.get("/seasons/{season}/embed")
async def embed(
    request: Request,
    club: OwnClub,
    season: str,
    top: Annotated[int | None, Query(ge=1)] = None,
    theme: Literal["auto", "light", "overlay"] = "auto",
) -> Response:
    table = await club.season(season)
    return await _page(request, "embed.html", table=table, rows=table.rows[:top], theme=theme)
