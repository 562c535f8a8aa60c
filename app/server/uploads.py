"""The addresses that take a file: who may send one, and how large."""

import re

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from app.api.deps import known_caller
from app.files.event import LARGEST_FILE
from app.services.core.reading import read_event_as_judge
from app.web.kit.exchange import is_api
from app.web.kit.viewer import signed_in_viewer

MEGABYTE = 1024 * 1024
LARGEST_PACK_FILE = 2 * MEGABYTE
LARGEST_LOGO = 5 * MEGABYTE
LARGEST_PLAYER_FILE = 10 * MEGABYTE
LARGEST_PLAYER_PREVIEW = 14 * MEGABYTE
"""The preview sends its file back in base64."""

_LARGEST = {
    re.compile(r"/(api/v1|console)/packs"): LARGEST_PACK_FILE,
    re.compile(r"/(api/v1/events(/[^/]+)?|console)/import(/confirm)?"): LARGEST_FILE,
    re.compile(r"/(api/v1|console)/events/(?P<slug>[^/]+)/logo"): LARGEST_LOGO,
    re.compile(r"/api/v1/events/(?P<slug>[^/]+)/players/import"): LARGEST_PLAYER_FILE,
    re.compile(r"/console/events/(?P<slug>[^/]+)/import(/confirm)?"): LARGEST_PLAYER_PREVIEW,
}


async def admit_upload(request: Request) -> int | None:
    """The most that this caller may send, or None if the address takes no file.

    Players and a logo are for the event's judges to send, and any other file for an organiser.
    The services ask the same, but only once the file has been read.
    """
    path: str = request.scope["path"]
    for address, largest in _LARGEST.items():
        if request.method in ("POST", "PUT") and (match := address.fullmatch(path)):
            actor = await (known_caller if is_api(request.scope) else signed_in_viewer)(request)
            if slug := match.groupdict().get("slug"):
                await run_in_threadpool(read_event_as_judge, request.app.state.db, actor, slug)
            else:
                actor.require_organiser()
            return largest
    return None
