"""What browsers are told: which content may run, who may frame it, and who may read the API."""

import re

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.kit.exchange import is_api

_POLICY = (
    b"default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors "
)
_EMBED = re.compile(r"/(e|seasons)/[^/]+/embed")
_CACHED_FILES = "/static/"
_WORKER = "/static/battle/worker.js"


def _caching(path: str, query: bytes) -> bytes:
    """Nothing is stored unless its route says that it may be.

    A file whose address names its content is not asked for again with each page.
    """
    if not path.startswith(_CACHED_FILES):
        return b"no-store"
    return b"max-age=31536000, immutable" if query.startswith(b"v=") else b"no-cache"


def _headers(path: str, query: bytes) -> list[tuple[bytes, bytes]]:
    return [
        *([(b"service-worker-allowed", b"/p/")] if path == _WORKER else []),
        (b"content-security-policy", _POLICY + (b"*" if _EMBED.fullmatch(path) else b"'none'")),
        # No path, and so no private link, is ever sent as a Referer. Unlike `no-referrer`, this
        # leaves forms their Origin header, which `web/kit/forgery.py` checks.
        (b"referrer-policy", b"strict-origin"),
        (b"x-content-type-options", b"nosniff"),
        (b"cache-control", _caching(path, query)),
    ]


class SecurityHeaders:
    """Adds each header that the route has not set itself."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        # The API takes no cookies, so any site may call it.
        self.api = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["*"],
            allow_headers=[
                "Authorization",
                "Content-Type",
                "Idempotency-Key",
                "If-None-Match",
                "Last-Event-ID",
            ],
            expose_headers=["ETag", "Location", "Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        path: str = scope["path"]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message.get("headers", ()))
                names = {name for name, _ in own}
                usual = _headers(path, scope["query_string"])
                message["headers"] = own + [each for each in usual if each[0] not in names]
            await send(message)

        for_any_site = is_api(scope) or path == "/openapi.json"
        await (self.api if for_any_site else self.app)(scope, receive, send_with_headers)
