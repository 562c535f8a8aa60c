"""What a judge tells the room."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field

from app.api.deps import Db, KnownCaller
from app.api.problems import responses
from app.services.core.access import PUBLIC
from app.services.core.reading import read_event
from app.services.judging import announcements
from app.services.judging.announcements import NewAnnouncement, countdown_of
from app.store.tables import Announcement

router = APIRouter(
    prefix="/events/{slug}/announcements", tags=["Judging"], responses=responses(404)
)


class AnnouncementOut(BaseModel):
    id: int
    text: str
    at: datetime
    seconds_left: int | None = Field(description="Of its countdown, by the server's time.")
    showing: bool = Field(description="Whether the projector and the phones show it now.")

    @classmethod
    def of(cls, row: Announcement, *, showing: bool) -> Self:
        left = countdown_of(row)
        return cls(id=row.id, text=row.text, at=row.at, seconds_left=left, showing=showing)


class Announcements(BaseModel):
    announcements: list[AnnouncementOut] = Field(description="Newest first.")


@router.get("", summary="Read the announcements")
def list_announcements(db: Db, slug: str) -> Announcements:
    state = read_event(db, PUBLIC, slug)
    shown = {each.id for each in state.announced}
    return Announcements(
        announcements=[AnnouncementOut.of(x, showing=x.id in shown) for x in state.announcements]
    )


@router.post("", summary="Announce", status_code=201, responses=responses(401, 403, 409))
def announce(
    db: Db,
    actor: KnownCaller,
    slug: str,
    new: Annotated[NewAnnouncement, Body(examples=[{"text": "Lunch", "minutes": 45}])],
) -> AnnouncementOut:
    """It reaches the projector, every phone and the event's webhooks."""
    return AnnouncementOut.of(announcements.announce(db, actor, slug, new), showing=True)


@router.delete(
    "/{announcement_id}",
    summary="Take an announcement down",
    status_code=204,
    responses=responses(401, 403, 409),
)
def take_down(db: Db, actor: KnownCaller, slug: str, announcement_id: int) -> None:
    announcements.take_down(db, actor, slug, announcement_id)
