"""The list of events, and an event's overview, rounds and standings."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from app.api.deps import Db
from app.api.work import Address, download_calendar
from app.rules.event import GAME_NAMES
from app.rules.event.schedule import scheduled_days
from app.services.club.seasons import list_seasons
from app.services.events.events import EventSummary, listed_events, most_topical
from app.services.events.logos import logo_png
from app.web.friendlies.device import known_games
from app.web.kit import page
from app.web.player.device import Remembered, in_event
from app.web.room.common import PublicEvent, event_page
from app.web.room.contents import of_standings

router = APIRouter()

_FINISHED_SHOWN = 6

Order = Literal["table", "name"]


@router.get("/")
def events(request: Request, db: Db) -> Response:
    games, listed = known_games(request, db, most=1), listed_events(db)
    copies = _copies(listed)
    response = page(
        request,
        "room/events.html",
        events=listed,
        copies=copies,
        featured=most_topical(sorted(listed, key=lambda each: each.event.id in copies)),
        most_finished=_FINISHED_SHOWN,
        game_names=GAME_NAMES,
        friendlies=db.settings.friendlies,
        games=games,
        season=next(iter(list_seasons(db)), None),
    )
    if games:  # They are private links.
        response.headers["Cache-Control"] = "no-store"
    return response


def _copies(events: list[EventSummary]) -> set[int]:
    """The ids of those that came after another copy of the same event. `events` is newest first."""
    first = {each.event.identity: each.event.id for each in events}
    return {each.event.id for each in events} - set(first.values())


@router.get("/e/{slug}")
def overview(request: Request, state: PublicEvent, entries: Remembered) -> Response:
    days = scheduled_days(state.settings)
    own = in_event(entries, state.event.slug)
    return event_page(request, "room/overview.html", state, days=days, own_entries=own)


@router.get("/e/{slug}/announcements")
def announcements(request: Request, state: PublicEvent) -> Response:
    """What a page that follows only these fetches in place of itself."""
    return page(request, "room/announcements.html", state=state)


@router.get("/e/{slug}/calendar.ics")
def calendar(state: PublicEvent, address: Address) -> Response:
    return download_calendar(state, address)


@router.get("/e/{slug}/logo.png")
def logo(db: Db, state: PublicEvent, v: str = "") -> Response:
    """Pages name it with its digest, so a hall of phones asks for it once."""
    kept = "max-age=31536000, immutable" if v == state.event.logo else "no-cache"
    png = logo_png(db, state.event.slug)
    return Response(png, headers={"Cache-Control": kept}, media_type="image/png")


@router.get("/e/{slug}/rounds")
def current_round(request: Request, state: PublicEvent, by: Order = "table") -> Response:
    """Left open, this page moves on to each round as it is published."""
    return event_page(request, "room/round.html", state, round=state.current_round, by=by)


@router.get("/e/{slug}/rounds/{number}")
def one_round(request: Request, state: PublicEvent, number: int, by: Order = "table") -> Response:
    return event_page(request, "room/round.html", state, round=state.published_round(number), by=by)


@router.get("/e/{slug}/standings")
@router.get("/e/{slug}/results")
def standings(request: Request, state: PublicEvent) -> Response:
    tab = f"/e/{state.event.slug}/standings"
    return event_page(request, "room/standings.html", state, tab=tab, **of_standings(state))


@router.get("/e/{slug}/embed")
def embed(
    request: Request,
    state: PublicEvent,
    top: Annotated[int | None, Query(ge=1)] = None,
    theme: Literal["auto", "light", "overlay"] = "auto",
) -> Response:
    rows = state.standings.rows[:top]
    return event_page(request, "room/embed.html", state, rows=rows, theme=theme)
