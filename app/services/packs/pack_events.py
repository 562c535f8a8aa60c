"""Events, as packs and planned lists see them."""

from dataclasses import dataclass

from sqlmodel import col, select

from app.services.core.access import PUBLIC
from app.services.core.lookup import settings_of
from app.services.core.reading import shared_state
from app.store.database import Database
from app.store.tables import Event, PackVersion, Round


@dataclass(frozen=True)
class EventPack:
    slug: str
    name: str
    pack_id: str
    pack_name: str
    version: int
    taking_lists: bool


def events_with_packs(db: Database) -> list[EventPack]:
    """Every event whose game has lists, newest first."""
    query = (
        select(Event, PackVersion.pack_id, PackVersion.name, PackVersion.version)
        .where(Event.pack_version_id == PackVersion.id, ~col(Event.friendly))
        .order_by(col(Event.id).desc())
    )
    with db.read() as session:
        begun = set(session.exec(select(Round.event_id).distinct()))
        found = []
        for event, pack_id, pack_name, version in session.exec(query).all():
            settings = settings_of(event)
            if settings.has_battalions:
                # Only a league can take lists once it has begun, so no other state is loaded.
                state = (event.id not in begun or settings.league) and shared_state(
                    db, session, PUBLIC, event
                )
                taking = bool(state and state.registration_open and state.lists_open)
                found.append(EventPack(event.slug, event.name, pack_id, pack_name, version, taking))
    return found


def events_taking_lists(db: Database) -> list[EventPack]:
    return [event for event in events_with_packs(db) if event.taking_lists]
