"""Which state of an event a document would show, so that it is made only once for each."""

from dataclasses import dataclass

from app.services.core.access import Actor
from app.services.core.lookup import find_event, find_game, settings_of
from app.store.database import Database
from app.store.tables import Event, utc_now


@dataclass(frozen=True)
class Edition:
    event_id: int
    version: tuple[int, bool, str]
    """The revision, and what time alone changes: the list deadline, and registration."""
    for_judge: bool


def current_edition(db: Database, actor: Actor, slug: str) -> Edition:
    with db.read() as session:
        return _edition(actor, find_event(session, slug))


def edition_of_game(db: Database, actor: Actor, game_id: int) -> Edition:
    with db.read() as session:
        return _edition(actor, find_game(session, actor, game_id)[0])


def _edition(actor: Actor, event: Event) -> Edition:
    settings, now = settings_of(event), utc_now()
    version = event.revision, settings.deadline_passed(now), settings.registration(now)
    return Edition(event.id, version, actor.judges(event.id))
