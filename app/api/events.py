"""Events and their settings."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel, Field

from app.api.deps import Caller, Db, KnownCaller, Upload
from app.api.problems import responses
from app.api.work import Address, download_calendar, gives_file, takes_file
from app.rules.event import Day, EventSettings
from app.rules.event.schedule import scheduled_days
from app.services.core.access import PUBLIC
from app.services.core.reading import read_event
from app.services.core.state import Phase
from app.services.events import events, logos
from app.services.events.events import NewEvent

router = APIRouter(tags=["Events"])


class EventOut(EventSettings):
    slug: str
    name: str
    pack: str
    pack_version: int
    revision: int = Field(description="Rises with every change to the event.")
    phase: Phase
    round: int | None = Field(description="The number of the latest published round.")
    registration_open: bool = Field(
        description="Whether the public may register: it is not closed and, except in a "
        "league, round 1 is not paired."
    )
    lists_public: bool
    away: bool = Field(description="It is being run on another server, and cannot be changed here.")
    logo: str | None = Field(description="The path of a PNG on this server.")
    schedule: list[Day] = Field(description="Empty until the event has a start.")


class EventLine(BaseModel):
    slug: str
    name: str
    starts_at: datetime | None
    players: int
    round: int | None
    finished: bool


class EventList(BaseModel):
    events: list[EventLine]


@router.get("/events", summary="List the events")
def list_events(db: Db) -> EventList:
    """An unlisted event is reached only by its address."""
    return EventList(
        events=[
            EventLine(
                slug=each.event.slug,
                name=each.event.name,
                starts_at=each.settings.starts_at,
                players=each.players,
                round=each.round_number or None,
                finished=each.finished,
            )
            for each in events.listed_events(db)
        ]
    )


@router.post("/events", summary="Create an event", status_code=201, responses=responses(401, 403))
def create_event(
    db: Db, actor: KnownCaller, new: Annotated[NewEvent, Body(examples=[{"name": "Winter Open"}])]
) -> EventOut:
    """It is open for registration at once."""
    return get_event(db, actor, events.create_event(db, actor, new).slug)


@router.get("/events/{slug}", summary="Read an event", responses=responses(401, 404))
def get_event(db: Db, actor: Caller, slug: str) -> EventOut:
    state = read_event(db, actor, slug)
    settings = state.settings
    return EventOut(
        **settings.model_dump(),
        slug=slug,
        name=state.event.name,
        pack=state.pack_id,
        pack_version=state.pack_version,
        revision=state.event.revision,
        phase=state.phase,
        round=state.current_round.number if state.current_round else None,
        registration_open=state.registration_open,
        lists_public=state.lists_public,
        away=state.event.away,
        logo=state.event.logo_path,
        schedule=scheduled_days(settings),
    )


@router.patch("/events/{slug}", summary="Change an event", responses=responses(401, 403, 404, 409))
def update_event(
    db: Db,
    actor: KnownCaller,
    slug: str,
    changes: Annotated[dict[str, Any], Body(examples=[{"capacity": 32, "check_in": True}])],
) -> EventOut:
    """Give the name or any settings, as when creating it. The others stay as they are."""
    events.update_event(db, actor, slug, changes)
    return get_event(db, actor, slug)


@router.delete(
    "/events/{slug}", summary="Delete an event", status_code=204, responses=responses(401, 403, 404)
)
def delete_event(db: Db, actor: KnownCaller, slug: str) -> None:
    """Its players, results and log go with it. A snapshot of the database is taken first."""
    events.delete_event(db, actor, slug)


_CALENDAR = (
    "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nSUMMARY:Sample Cup\r\n"
    "DTSTART:20260502T090000Z\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
)


@router.get(
    "/events/{slug}/calendar.ics",
    **gives_file("Download the calendar file", "text/calendar", 404, example=_CALENDAR),
)
def get_calendar(db: Db, address: Address, slug: str) -> Response:
    """An entry for each day, or for each last day of a league. 404 until the event has a date."""
    return download_calendar(read_event(db, PUBLIC, slug), address)


@router.put(
    "/events/{slug}/logo",
    summary="Set the logo",
    responses=responses(401, 403, 404, 409),
    openapi_extra=takes_file("image/png", {"type": "string", "format": "binary"}, "A picture"),
)
def set_logo(db: Db, actor: KnownCaller, slug: str, body: Upload) -> EventOut:
    """The body is a PNG, JPEG, WebP or GIF picture of up to 5 MB."""
    logos.set_logo(db, actor, slug, body)
    return get_event(db, actor, slug)


@router.delete(
    "/events/{slug}/logo", summary="Remove the logo", responses=responses(401, 403, 404, 409)
)
def remove_logo(db: Db, actor: KnownCaller, slug: str) -> EventOut:
    logos.set_logo(db, actor, slug, None)
    return get_event(db, actor, slug)
