"""The streams that an event's pages follow, one for each audience."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.api.deps import Db
from app.services.core.access import PUBLIC
from app.services.core.audiences import (
    AtTable,
    Audience,
    Judges,
    Phone,
    Room,
    Spectators,
    WithinEarshot,
)
from app.services.core.reading import read_event
from app.services.core.streams import (
    Followed,
    Subscription,
    Topic,
    marks_subscription,
    subscription_to,
)
from app.services.games.battles import battle_subscription
from app.services.games.games import view_game
from app.store.database import Database
from app.store.tables import Event
from app.web.console.desk import PREFIX, AtDesk
from app.web.kit.live import Seen, page_stream
from app.web.player.link import Me

router = APIRouter()


@dataclass(frozen=True)
class ShownBattle:
    """The game whose battle record a page shows, and the revision of it that the page has."""

    battle: Seen = None
    marked: Seen = None

    def subscription(self, db: Database, event: Event, audience: Audience) -> Subscription | None:
        if self.battle is None:
            return None
        return battle_subscription(db, event, self.battle, audience, self.marked)


Shown = Annotated[ShownBattle, Depends()]


@router.get("/e/{slug}/stream")
def for_the_room(request: Request, db: Db, slug: str, shown: Shown, seen: Seen = None) -> Response:
    event = read_event(db, PUBLIC, slug).event
    marks = shown.subscription(db, event, Spectators())
    return page_stream(request, subscription_to(event, Room()), seen, marks=marks)


@router.get("/e/{slug}/announcements/stream")
def for_announcements(request: Request, db: Db, slug: str, seen: Seen = None) -> Response:
    event = read_event(db, PUBLIC, slug).event
    return page_stream(request, subscription_to(event, WithinEarshot()), seen)


@router.get("/games/{game_id}/stream")
def for_a_table(
    request: Request, db: Db, game_id: int, shown: Shown, seen: Seen = None
) -> Response:
    event = view_game(db, PUBLIC, game_id).state.event
    marks = shown.subscription(db, event, Audience())
    return page_stream(request, subscription_to(event, AtTable(game_id)), seen, marks=marks)


@router.get("/p/{token}/stream")
def for_a_player(request: Request, db: Db, me: Me, shown: Shown, seen: Seen = None) -> Response:
    event = me.state.event
    marks = shown.subscription(db, event, Audience())
    return page_stream(request, subscription_to(event, Phone(me.player.id)), seen, marks=marks)


@router.get(PREFIX + "/stream")
def for_a_judge(request: Request, db: Db, desk: AtDesk, seen: Seen = None) -> Response:
    event = desk.state.event
    turns = marks_subscription(db, Topic(Followed.TURNS, event.id), Judges())
    return page_stream(request, subscription_to(event, Judges()), seen, marks=turns, can_wait=False)
