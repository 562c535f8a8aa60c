"""What a judge tells the room."""

from datetime import timedelta

from pydantic import BaseModel, ConfigDict, Field

from app.errors import Code, Conflict, NotFound
from app.rules.event import LogAction
from app.rules.names import Reason
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.loading import load_state
from app.services.core.lookup import row_by_id
from app.store.database import Database
from app.store.tables import Announcement, utc_now

MOST_ANNOUNCEMENTS = 200
_AFTER_A_COUNTDOWN = timedelta(minutes=2)
_ON_THE_DAY = timedelta(minutes=30)
_OTHERWISE = timedelta(days=7)


class NewAnnouncement(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Reason
    minutes: int | None = Field(None, ge=1, le=1440, description="Of a countdown beside it.")


def announce(db: Database, actor: Actor, slug: str, new: NewAnnouncement) -> Announcement:
    with change(db, actor, slug) as current:
        state, now = load_state(current.session, current.event), utc_now()
        if len(state.announcements) >= MOST_ANNOUNCEMENTS:
            raise Conflict(
                f"An event can have {MOST_ANNOUNCEMENTS} announcements.", code=Code.LIMIT_REACHED
            )
        settings = state.settings
        today = settings.starts_at and settings.today(settings.starts_at) == state.today
        on_the_day = (today or state.phase == "playing") and not settings.league
        ends_at = now + timedelta(minutes=new.minutes) if new.minutes else None
        usually = now + (_ON_THE_DAY if on_the_day else _OTHERWISE)
        announcement = Announcement(
            event_id=current.event.id,
            text=new.text,
            ends_at=ends_at,
            shown_until=ends_at + _AFTER_A_COUNTDOWN if ends_at else usually,
        )
        current.session.add(announcement)
        current.log(LogAction.ANNOUNCEMENT_ADD, f"Announced “{new.text}”")
    return announcement


def take_down(db: Database, actor: Actor, slug: str, announcement_id: int) -> None:
    with change(db, actor, slug) as current:
        announcement = row_by_id(current.session, Announcement, announcement_id)
        if announcement is None or announcement.event_id != current.event.id:
            raise NotFound("There is no such announcement. It may already have been taken down.")
        current.log(LogAction.ANNOUNCEMENT_REMOVE, f"Took down “{announcement.text}”")
        current.session.delete(announcement)


def countdown_of(announcement: Announcement) -> int | None:
    """The seconds that it has left."""
    ends = announcement.ends_at
    return max(0, round((ends - utc_now()).total_seconds())) if ends else None


def seconds_shown(announcement: Announcement) -> float:
    """From now on."""
    return (announcement.shown_until - utc_now()).total_seconds()
