"""Acts once for a key, however often it arrives and at whichever worker.

The key is a form's `_key`, or the Idempotency-Key header of any request to a page or the API.
Every sending goes to its route. The first to write commits a receipt with its act; a repeat is
stopped by that receipt, or refused by the route, and is then given the first one's answer.
"""

import asyncio
import hashlib
import json
from contextlib import suppress
from urllib.parse import unquote

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from app.api.problems import problem_response
from app.errors import Invalid, Unavailable
from app.services.core import receipts
from app.services.core.tokens import TOKEN
from app.store.database import Database
from app.store.sending import SENDING, Sending
from app.web.kit import cookies
from app.web.kit.answers import pack_answer, repeat_answer
from app.web.kit.exchange import answer_of, body_of, is_api, may_change, with_body
from app.web.kit.forms import Form
from app.web.kit.view import refused_form

SHORTEST_KEY = 16
"""For a stranger's request to the API, the key is all that keeps its answer from others."""


class ActOnce:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not may_change(scope):
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        key = request.headers.get("idempotency-key")
        if key is not None and len(key) < SHORTEST_KEY:
            message = f"An Idempotency-Key is random, and has at least {SHORTEST_KEY} characters."
            await problem_response(Invalid(message))(scope, receive, send)
        elif key or _form(request).text("_key"):
            await self._answer(request, send)
        else:
            await self.app(scope, receive, send)

    async def _answer(self, request: Request, send: Send) -> None:
        db: Database = request.app.state.db
        sending, response = await self._attempt(request)
        refused = 400 <= response.status_code < 500 or refused_form(request)
        download = "content-disposition" in response.headers
        # What was done stays done, even if the receipt cannot be brought up to date.
        if sending.acted and response.status_code < 500 and (refused or download):
            # A refusal changed nothing, and a file can only be had by making it again.
            with suppress(Unavailable):
                await run_in_threadpool(receipts.withdraw_receipt, db, sending)
            sending.acted = False
        await response(request.scope, request.receive, send)
        if sending.acted:
            answer = pack_answer(response, sending, _tokens_sent(request))
            with suppress(Unavailable):
                await run_in_threadpool(receipts.keep_answer, db, sending, answer)

    async def _attempt(self, request: Request) -> tuple[Sending, Response]:
        sending = Sending(_secret(request))
        before = SENDING.set(sending)
        try:
            response = await answer_of(self.app, dict(request.scope), with_body(request))
        finally:
            SENDING.reset(before)
        failed = response.status_code >= 400 or refused_form(request)
        if sending.acted or not (failed or sending.repeated):
            return sending, response
        with suppress(Unavailable):
            if receipt := await _settled_receipt(request.app.state.db, sending):
                sent = _tokens_sent(request)
                response = await run_in_threadpool(repeat_answer, request, sending, receipt, sent)
                _forget_refusal(request)
            elif sending.repeated:  # The receipt that stopped it has been withdrawn.
                _forget_refusal(request)
                return await self._attempt(request)
        return sending, response


async def _settled_receipt(db: Database, sending: Sending) -> receipts.Receipt | None:
    while True:
        receipt = await run_in_threadpool(receipts.find_receipt, db, sending)
        if receipt is None or not receipt.awaited:
            return receipt
        await asyncio.sleep(0.05)


def _forget_refusal(request: Request) -> None:
    for name in ("refusal", "refused"):
        request.scope["state"].pop(name, None)


def _form(request: Request) -> Form:
    return getattr(request.state, "form", None) or Form({})


def _secret(request: Request) -> bytes:
    """The same key with other values, as after the Back button, is a new sending."""
    path, query = request.scope["path"], request.scope["query_string"].decode("latin-1")
    api = is_api(request.scope)
    sender = request.headers.get("authorization") if api else request.cookies[cookies.BROWSER]
    # A form by its fields, because a browser encodes one with a file differently each time.
    content: object = [
        (name, value if isinstance(value, str) else (value.filename, value.size))
        for name, value in _form(request).data.multi_items()
    ]
    if key := request.headers.get("idempotency-key"):
        content = [key, request.method, content or hashlib.sha256(body_of(request)).hexdigest()]
    return hashlib.sha256(json.dumps([sender, path, query, content]).encode()).digest()


def _tokens_sent(request: Request) -> list[str]:
    """Those that an answer may lead back to, such as the private link that a form stood under."""
    form = _form(request)
    places = (request.url.path, request.url.query, form.text("_page"), form.text("next"))
    return TOKEN.findall(unquote(" ".join(places)))
