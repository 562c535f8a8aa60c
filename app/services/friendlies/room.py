"""How many friendlies are kept, and for how long. Starting one needs no account."""

from datetime import timedelta

from sqlmodel import Session, col, func, select

from app.errors import Code, Conflict, Forbidden
from app.services.core.hidden_events import delete_hidden_events
from app.services.core.visitors import least_played
from app.store.database import Database
from app.store.tables import Event, Friendly, utc_now

KEPT = timedelta(days=90)
"""From the start of its latest game."""
KEPT_UNANSWERED = timedelta(days=14)
MOST_FRIENDLIES = 2000
SHARE = 200
"""What one visitor can keep. It is large because he may be a whole hall."""


def check_turned_on(db: Database) -> None:
    if not db.settings.friendlies:
        raise Forbidden("Friendly games are turned off on this server.")


def delete_expired(db: Database) -> None:
    expired = select(Friendly.event_id).where(Friendly.kept_until < utc_now())
    with db.read() as session:
        if session.exec(expired.limit(1)).first() is None:
            return
    with db.write() as session:
        delete_hidden_events(db, session, col(Event.id).in_(expired))


def make_room(db: Database, session: Session, visitor: str) -> None:
    """Remove at most one: the visitor's own, or on a full server the largest holder's."""
    holders = select(Friendly.visitor, func.count()).group_by(Friendly.visitor)
    held = dict(session.exec(holders).all())
    if held.get(visitor, 0) < SHARE:
        if sum(held.values()) < MOST_FRIENDLIES:
            return
        visitor = max(held, key=held.__getitem__)
        if held[visitor] < 2:
            raise Conflict(
                f"This server already keeps {MOST_FRIENDLIES:,} friendly games. "
                "Try again tomorrow.",
                code=Code.LIMIT_REACHED,
            )
    own = select(Friendly.event_id).where(Friendly.visitor == visitor)
    id_ = least_played(session, Event, own, held[visitor])
    delete_hidden_events(db, session, col(Event.id) == id_)
