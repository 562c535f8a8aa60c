"""Public answers about an event, rendered once for each revision."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cachetools import FIFOCache
from fastapi import Request, Response
from pydantic import BaseModel

from app.store.database import EventVersion
from app.store.tables import Event

UNCHANGED: dict[int | str, dict[str, Any]] = {304: {"description": "Unchanged since that ETag"}}
"""Among the `responses` of a route that gives an ETag."""

_EVENTS_KEPT = 64


def tagged(body: bytes, etag: str, if_none_match: str) -> Response:
    headers = {"ETag": etag, "Cache-Control": "no-cache"}
    if etag in if_none_match or if_none_match == "*":
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type="application/json")


def tagged_by_content(request: Request, answer: BaseModel) -> Response:
    body = answer.model_dump_json().encode()
    etag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
    return tagged(body, etag, request.headers.get("If-None-Match", ""))


@dataclass(frozen=True)
class Document:
    version: EventVersion
    body: bytes
    etag: str

    def response(self, if_none_match: str) -> Response:
        return tagged(self.body, self.etag, if_none_match)


class EventCache:
    def __init__(self) -> None:
        # Reading one of this kind moves nothing, so `last` need not wait for the lock.
        self._documents: FIFOCache[str, Document] = FIFOCache(_EVENTS_KEPT)
        self._rendering = threading.Lock()

    def last(self, slug: str) -> Document | None:
        """Possibly stale: compare its version with the database's before using it."""
        try:  # Not `get`, which looks twice, and another thread may evict it in between.
            return self._documents[slug]
        except KeyError:
            return None

    def document(self, event: Event, render: Callable[[], str]) -> Document:
        version = EventVersion(event.id, event.revision)
        with self._rendering:
            document = self.last(event.slug)
            if document is None or document.version != version:
                body = render().encode()
                # A revision alone could come round again, after a restore or under a reused slug.
                etag = f'"{event.revision}-{hashlib.sha256(body).hexdigest()[:16]}"'
                document = self._documents[event.slug] = Document(version, body, etag)
            return document
