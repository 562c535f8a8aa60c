"""The organisers' pages for seasons."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.words import counted
from app.services.club import register, seasons
from app.services.club.seasons import NewSeason
from app.services.core.access import Actor
from app.services.events.events import list_events
from app.store.database import Database
from app.web.kit import Posted, SignedIn, merge, page, redirect
from app.web.kit.bounds import bounds_of

router = APIRouter(prefix="/console/seasons")


def _choices(db: Database) -> dict[str, Any]:
    return {
        "events": list_events(db),
        "bounds": bounds_of(NewSeason),
        "usual_count": NewSeason.model_fields["count"].default,
    }


def _to_table(request: Request, db: Database, actor: Actor, slug: str, done: str) -> Response:
    """Somebody who is two people has his events in two rows of the table."""
    if not (pairs := len(register.near_matches(db, register.read_members(db, actor)))):
        return redirect(request, f"/seasons/{slug}", done)
    doubt = (
        f"{counted(pairs, 'pair')} of names may be one person, whose points are split between two "
        "rows until you merge them under People in the console."
    )
    return redirect(request, f"/seasons/{slug}", f"{done} {doubt}", tone="warn")


@router.get("")
def list_seasons(request: Request, db: Db, actor: SignedIn) -> Response:
    actor.require_organiser()
    found = seasons.list_seasons(db)
    return page(request, "club/console_seasons.html", seasons=found, **_choices(db))


@router.post("")
def create(request: Request, db: Db, actor: SignedIn, form: Posted) -> Response:
    season = seasons.create_season(db, actor, form.parse(NewSeason))
    return _to_table(request, db, actor, season.slug, "The season is made.")


@router.get("/{season}")
def show(request: Request, db: Db, actor: SignedIn, season: str) -> Response:
    chosen = seasons.season_as_chosen(db, actor, season)
    return page(request, "club/console_season.html", slug=season, chosen=chosen, **_choices(db))


@router.post("/{season}")
def change(request: Request, db: Db, actor: SignedIn, season: str, form: Posted) -> Response:
    seasons.revise_season(
        db, actor, season, lambda now: merge(form, dict(now)).form.parse(NewSeason)
    )
    return _to_table(request, db, actor, season, "The season is saved.")


@router.post("/{season}/delete")
def delete(request: Request, db: Db, actor: SignedIn, season: str) -> Response:
    seasons.delete_season(db, actor, season)
    return redirect(request, "/console/seasons", "The season is deleted. Its events stay.")
