"""Refuses, before any route sees it, input that is too big, too deep or impossible to store."""

import json
import math
import re

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, empty_send
from starlette.types import ASGIApp, Receive, Scope, Send

from app.errors import Invalid, NotFound, Refusal, TooLarge
from app.server.errors import present
from app.server.uploads import MEGABYTE, admit_upload
from app.web.kit.exchange import is_api, may_change, with_body

LARGEST_BODY = 2 * MEGABYTE
DEEPEST_NESTING = 32
LONGEST_ADDRESS = 16_000

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CHECKED_IN_PLACE = 50_000
_TOO_DEEP = f"The JSON is nested more than {DEEPEST_NESTING} levels deep."


class Limits:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        try:
            _check_address(scope["path"], scope["query_string"])
            if may_change(scope):
                request = Request(scope, receive)
                request.state.body = await _checked_body(request)
                receive = with_body(request)
        except Refusal as refusal:
            response = await run_in_threadpool(present, Request(scope), refusal)
            await response(scope, receive, send)
        except ClientDisconnect:
            return
        else:
            await self.app(scope, receive, send)


def _check_address(path: str, query: bytes) -> None:
    if len(path) + len(query) > LONGEST_ADDRESS:
        raise TooLarge(f"The address is longer than the limit of {LONGEST_ADDRESS:,} characters.")
    if "\0" in path:
        raise NotFound("There is nothing at this address.")
    if b"%00" in query:
        raise Invalid("The address holds a NUL character.")


async def _checked_body(request: Request) -> bytes:
    largest_file = await admit_upload(request)
    body = await _read(request, largest_file or LARGEST_BODY, "file" if largest_file else "request")
    if largest_file:
        return body  # The reader of each kind of file makes these checks as it parses.
    content_type = request.headers.get("content-type", "").lower()
    if is_api(request.scope) or "json" in content_type:
        if len(body) > _CHECKED_IN_PLACE:
            await run_in_threadpool(_check_json, body)
        else:
            _check_json(body)
    return body


async def _read(request: Request, limit: int, what: str) -> bytes:
    """Starlette's limit stands round the reading alone, or its plain text would be the answer."""
    body = b""

    async def read(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal body
        try:
            body = await Request(scope, receive).body()
        except HTTPException:
            size = f"{limit // MEGABYTE} MB"
            raise TooLarge(f"The {what} is larger than the limit of {size}.") from None

    await RequestBodyLimitMiddleware(read, limit)(request.scope, request.receive, empty_send)
    return body


def _check_json(body: bytes) -> None:
    try:
        document = json.loads(body)
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except ValueError:
        return  # A mistake that the route will describe.
    _check_value(document, ())


def _check_value(value: object, place: tuple[str | int, ...]) -> None:
    if len(place) > DEEPEST_NESTING:
        raise Invalid(_TOO_DEEP)
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise _fault(place, "This holds a NUL character or half of a surrogate pair.")
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise _fault(place, "This must be a finite number.")
    elif isinstance(value, dict):
        for key, item in value.items():
            _check_value(key, place)
            _check_value(item, (*place, key[:80]))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check_value(item, (*place, index))


def _fault(place: tuple[str | int, ...], reason: str) -> Invalid:
    field = ".".join(map(str, place)) or "body"
    return Invalid(f"{field}: {reason}", field=field)
