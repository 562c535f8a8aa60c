"""The rulings that judges make for their own event."""

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session, col, select

from app.errors import Code, Conflict, NotFound
from app.rules.event import LogAction
from app.rules.names import Name, Reason
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.lookup import find_event, row_by_id
from app.store.database import Database
from app.store.tables import Event, Ruling

MOST_RULINGS = 200


class NewRuling(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Name = Field(description="What it is about, in a few words.")
    text: Reason = Field(description="The ruling. A rule that it names, such as T9, points to it.")


class RulingView(BaseModel):
    id: int
    number: str = Field(description="Its number and anchor on the event's rules page.")
    title: str
    text: str


def list_rulings(db: Database, slug: str) -> list[RulingView]:
    with db.read() as session:
        return rulings_of(session, find_event(session, slug))


def rulings_of(session: Session, event: Event) -> list[RulingView]:
    """Oldest first."""
    query = select(Ruling).where(Ruling.event_id == event.id).order_by(col(Ruling.id))
    return [_view(ruling) for ruling in session.exec(query)]


def add_ruling(db: Database, actor: Actor, slug: str, new: NewRuling) -> RulingView:
    """Adding the same ruling again changes nothing, so a request can safely be repeated."""
    with change(db, actor, slug) as current:
        rulings = rulings_of(current.session, current.event)
        for existing in rulings:
            if (existing.title, existing.text) == (new.title, new.text):
                return existing
        if len(rulings) >= MOST_RULINGS:
            raise Conflict(
                f"An event can have {MOST_RULINGS} rulings. Remove one first.",
                code=Code.LIMIT_REACHED,
            )
        ruling = Ruling(event_id=current.event.id, title=new.title, text=new.text)
        current.session.add(ruling)
        current.session.flush()
        current.log(LogAction.RULING_ADD, f"Added the ruling “{new.title}”", after=new.model_dump())
        return _view(ruling)


def remove_ruling(db: Database, actor: Actor, slug: str, ruling_id: int) -> None:
    with change(db, actor, slug) as current:
        ruling = row_by_id(current.session, Ruling, ruling_id)
        if ruling is None or ruling.event_id != current.event.id:
            raise NotFound("This event has no such ruling. It may already have been removed.")
        before = {"title": ruling.title, "text": ruling.text}
        current.log(LogAction.RULING_REMOVE, f"Removed the ruling “{ruling.title}”", before=before)
        current.session.delete(ruling)


def _view(ruling: Ruling) -> RulingView:
    return RulingView(id=ruling.id, number=f"J{ruling.id}", title=ruling.title, text=ruling.text)
