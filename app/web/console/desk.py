"""A judge at one event, and the frame of its console pages."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request, Response

from app.api.deps import Db
from app.api.work import Work
from app.services.core.access import Actor
from app.services.core.reading import read_event_as_judge
from app.services.core.state import EventState
from app.services.guidance.desk import read_to_do
from app.web.kit import SignedIn, cookies
from app.web.room.common import event_page
from app.work.documents import Documents

PREFIX = "/console/events/{slug}"


def console_address(slug: str) -> str:
    return PREFIX.format(slug=slug)


@dataclass(frozen=True)
class Desk:
    actor: Actor
    state: EventState

    @property
    def slug(self) -> str:
        return self.state.event.slug

    @property
    def home(self) -> str:
        return console_address(self.slug)


def _desk(db: Db, actor: SignedIn, slug: str) -> Desk:
    return Desk(actor, read_event_as_judge(db, actor, slug))


AtDesk = Annotated[Desk, Depends(_desk)]


async def _documents(work: Work, db: Db, desk: AtDesk) -> Documents:
    return Documents(work, db, desk.actor)


DeskDocuments = Annotated[Documents, Depends(_documents)]


def console_page(request: Request, template: str, desk: Desk, **context: Any) -> Response:
    """Templates get `state`, `event` and `settings`, with `here` for the console's address."""
    response = event_page(
        request,
        template,
        desk.state,
        follows=desk.home,
        here=desk.home,
        actor=desk.actor,
        **context,
    )
    return cookies.remember(request, response, cookies.DESK, desk.slug)


def to_do_page(request: Request, db: Db, template: str, desk: Desk, **context: Any) -> Response:
    """A page that also gets `to_do`. It is drawn from the state that `to_do` was read with."""
    to_do = read_to_do(db, desk.actor, desk.slug)
    return console_page(request, template, Desk(desk.actor, to_do.state), to_do=to_do, **context)
