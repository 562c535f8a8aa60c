"""The club's logo on an event."""

from base64 import b64decode, b64encode

from sqlmodel import Session

from app.errors import NotFound
from app.files.logo import check_shows_on_white, read_logo
from app.rules.event import LogAction
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.lookup import find_event
from app.services.core.reading import read_event_as_judge
from app.store.database import Database
from app.store.tables import Event, Logo


def set_logo(db: Database, actor: Actor, slug: str, picture: bytes | None) -> None:
    """None removes it."""
    read_event_as_judge(db, actor, slug)
    png = None
    if picture is not None:
        check_shows_on_white(logo := read_logo(picture))
        png = b64encode(logo).decode()
    with change(db, actor, slug) as current:
        if png != logo_of(current.session, current.event):
            keep_logo(current.session, current.event, png)
            current.log(LogAction.EVENT_LOGO, f"{'Set' if png else 'Removed'} the logo")


def keep_logo(session: Session, event: Event, png: str | None) -> None:
    event.logo = png and marks.of(png)
    if png:
        session.merge(Logo(event_id=event.id, png=png))
    elif old := session.get(Logo, event.id):
        session.delete(old)


def logo_of(session: Session, event: Event) -> str | None:
    """In base64."""
    logo = session.get(Logo, event.id) if event.logo else None
    return logo.png if logo else None


def stored_logo(db: Database, event: Event) -> str | None:
    with db.read() as session:
        return logo_of(session, event)


def logo_png(db: Database, slug: str) -> bytes:
    with db.read() as session:
        if png := logo_of(session, find_event(session, slug)):
            return b64decode(png)
    raise NotFound("This event has no logo.")
