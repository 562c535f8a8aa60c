"""The friendlies that a device remembers, apart from its entries in events."""

from dataclasses import dataclass

from fastapi import Request, Response

from app.services.friendlies.friendlies import LinkedSeat, games_of, linked_seats
from app.services.friendlies.starts import may_rematch
from app.services.games.games import GameView
from app.store.database import Database
from app.web.kit import cookies


@dataclass(frozen=True)
class FriendsLink:
    token: str
    shared: bool
    """Whether he plays on this device too."""


@dataclass(frozen=True)
class KnownGame:
    home: str
    view: GameView
    may_rematch: bool


def _seats(request: Request, db: Database, cookie: str) -> list[LinkedSeat]:
    return linked_seats(db, cookies.read_list(request, cookie))


def friends_link(request: Request, db: Database, event_id: int, own_id: int) -> FriendsLink | None:
    for cookie in (cookies.FRIENDLIES, cookies.INVITED):
        for seat in _seats(request, db, cookie):
            if seat.event_id == event_id and seat.player_id != own_id:
                return FriendsLink(seat.token, shared=cookie == cookies.FRIENDLIES)
    return None


def latest_home(request: Request, db: Database, slug: str = "") -> str | None:
    """In the friendly of this slug, or else in any."""
    seats = _seats(request, db, cookies.FRIENDLIES)
    return next((f"/p/{seat.token}" for seat in seats if slug in ("", seat.slug)), None)


def known_games(request: Request, db: Database, most: int | None = None) -> list[KnownGame]:
    """The latest game of each friendly, last opened first."""
    seats: dict[int, LinkedSeat] = {}
    for seat in _seats(request, db, cookies.FRIENDLIES):
        seats.setdefault(seat.event_id, seat)
    return [
        KnownGame(f"/p/{seat.token}", view, may_rematch(db, view))
        for seat in list(seats.values())[:most]
        for view in games_of(db, seat.event_id, seat.player_id)[:1]
    ]


def remember(
    request: Request, response: Response, token: str, cookie: str = cookies.FRIENDLIES
) -> Response:
    if not cookies.is_refetch(request):
        others = [each for each in cookies.read_list(request, cookie) if each != token]
        cookies.write_list(request, response, cookie, [token, *others])
    return response


def forget(request: Request, response: Response, db: Database, event_id: int) -> Response:
    for cookie in (cookies.FRIENDLIES, cookies.INVITED):
        kept = [seat.token for seat in _seats(request, db, cookie) if seat.event_id != event_id]
        cookies.write_list(request, response, cookie, kept)
    return response
