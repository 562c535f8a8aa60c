"""An answer as its receipt keeps it, with a blank for each token, and as a repeat is given it."""

import re

from fastapi import Request, Response
from pydantic import BaseModel

from app.api.problems import problem_response
from app.services.core.receipts import Issued, Receipt, issued_token
from app.services.core.tokens import TOKEN, derived_token
from app.store.sending import Sending, already_done
from app.web.kit import cookies
from app.web.kit.pages import redirect, set_flash
from app.web.kit.view import form_page

LONGEST_KEPT = 8000
"""Bytes of a body. Anyone may send a key, so what is kept for one is small."""

_HEADERS = ("content-type", "location", "hx-redirect", "set-cookie")
# JSON never holds a tab of its own, so nothing that a user typed can pass for a blank.
_BLANK = re.compile(r"\t(sent|issued) (\d+)\t")


class _Answer(BaseModel):
    status: int
    headers: list[tuple[str, str]] = []
    flash: cookies.Flash | None = None
    """Apart from the other cookies, whose encoding would hide a token in it."""
    body: str


def flash_of(response: Response) -> cookies.Flash | None:
    for header in response.headers.getlist("set-cookie"):
        cookie, _, content = header.partition(";")[0].partition("=")
        if cookie == cookies.FLASH:
            return cookies.Flash.decode(content)
    return None


def pack_answer(response: Response, sending: Sending, sent: list[str]) -> str:
    """Empty for an answer that cannot be kept."""
    if response.status_code >= 400 or len(response.body) > LONGEST_KEPT:
        return ""
    answer = _Answer(
        status=response.status_code, body=bytes(response.body).decode(errors="replace")
    )
    answer.flash = flash_of(response)
    answer.headers = [
        (name, value)
        for name, value in response.headers.items()
        if name in _HEADERS and not value.startswith(f"{cookies.FLASH}=")
    ]
    text = answer.model_dump_json()
    for source, tokens in (("issued", sending.tokens), ("sent", sent)):
        for number, token in enumerate(tokens):
            text = text.replace(token, f"\t{source} {number}\t")
    # Whatever else looks like a token may be one, and a repeat could not fill it in.
    return "" if TOKEN.search(text) else text


def repeat_answer(
    request: Request, sending: Sending, receipt: Receipt, sent: list[str]
) -> Response:
    def token(blank: re.Match[str]) -> str:
        number = int(blank[2])
        if blank[1] == "sent":
            return sent[number]
        return derived_token(sending.secret, receipt.salt, number)

    if not receipt.answer:
        if form_page(request) is None:
            return problem_response(already_done())
        return _instead(request, issued_token(request.app.state.db, sending, receipt))
    answer = _Answer.model_validate_json(_BLANK.sub(token, receipt.answer))
    response = Response(answer.body, answer.status)
    for name, value in answer.headers:
        response.headers.append(name, value)
    if answer.flash:
        set_flash(request, response, answer.flash)
    return response


def _instead(request: Request, issued: Issued | None) -> Response:
    """For a form whose answer was lost: that it was done, and the one thing it alone could give."""
    done = already_done().message
    match issued:
        case Issued("player", token):
            own = not request.url.path.startswith("/console")
            link = f"/p/{token}"
            message = f"{done} This is the private link."
            return redirect(request, link if own else None, message, link=link)
        case Issued("password", token):
            message = f"{done} This is the link for choosing a password."
            return redirect(request, None, message, link=f"/password/{token}")
        case Issued("api", token):
            return redirect(request, None, f"{done} Copy the new token now: {token}")
        case Issued("session", token):
            return cookies.set_session(request, redirect(request, "/console"), token)
    return redirect(request, None, done)
