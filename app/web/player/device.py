"""The entries whose private links this device remembers, last opened first."""

from typing import Annotated

from fastapi import Depends, Request, Response

from app.api.deps import Db
from app.errors import Forbidden
from app.services.entries.links import LinkedEntry, linked_entries
from app.store.database import Database
from app.web.kit import cookies


class Forgotten(Forbidden):
    """The browser's history still holds a forgotten link, and Back must not open it."""

    title = "Forgotten on this device"

    def __init__(self, home: str) -> None:
        super().__init__("This private link was forgotten here. Open it only if it is yours.")
        self.open_again = f"{home}/remember"


def _remembered(request: Request, db: Db) -> list[LinkedEntry]:
    return linked_entries(db, cookies.read_list(request, cookies.PLAYER))


Remembered = Annotated[list[LinkedEntry], Depends(_remembered)]
"""A public page names these by `/p?entry=`, and never by their links."""


def in_event(entries: list[LinkedEntry], slug: str) -> list[LinkedEntry]:
    return [entry for entry in entries if entry.slug == slug]


def keep_only(request: Request, response: Response, entries: list[LinkedEntry]) -> Response:
    cookies.write_list(request, response, cookies.PLAYER, [entry.token for entry in entries])
    return response


def remember(request: Request, response: Response, token: str) -> Response:
    tokens = cookies.read_list(request, cookies.PLAYER)
    forgotten = cookies.read_list(request, cookies.FORGOTTEN)
    if cookies.is_refetch(request) or (tokens[:1] == [token] and not forgotten):
        return response
    entries = linked_entries(request.app.state.db, [token, *tokens])
    known = {str(entry.player_id) for entry in entries}
    still = [each for each in forgotten if each not in known]
    cookies.write_list(request, response, cookies.FORGOTTEN, still)
    return keep_only(request, response, entries)


def forget(request: Request, response: Response, db: Database, token: str) -> Response:
    """The entry goes, by whichever of its links the device knows it."""
    gone = [entry.player_id for entry in linked_entries(db, [token])]
    earlier = cookies.read_list(request, cookies.FORGOTTEN)
    cookies.write_list(request, response, cookies.FORGOTTEN, [*map(str, gone), *earlier])
    others = [entry for entry in _remembered(request, db) if entry.player_id not in gone]
    return keep_only(request, response, others)


def refuse_forgotten(request: Request, player_id: int, home: str) -> None:
    """Only a browser that opens a page can have come by its history."""
    opening = request.method == "GET" and "text/html" in request.headers.get("accept", "")
    if opening and str(player_id) in cookies.read_list(request, cookies.FORGOTTEN):
        raise Forgotten(home)
