"""A page holds a secret only in the one answer that its reader has asked for.

A script asks with the header `X-Reveal`, which leaves nothing behind if the answer is lost. A plain
form asks with `?reveal=true`, and is sent back to the plain address with a cookie that the page
uses up. So the browser's history has no address that Back or a reload could show the secret from.
"""

import hashlib

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from app.web.kit import cookies

_COOKIE = "adjutant_reveal"
_SECONDS = 20


def reveal_once(request: Request) -> Response:
    response = RedirectResponse(request.url.path, 303)
    cookies.set_cookie(request, response, _COOKIE, _digest(request), _SECONDS)
    return response


def revealing(request: Request) -> bool:
    """Whether this is that one answer. A refetch in the background never is."""
    if "x-reveal" in request.headers:
        return True
    asked = request.cookies.get(_COOKIE)
    return bool(asked) and not cookies.is_refetch(request) and asked == _digest(request)


def use_up_reveal(request: Request, response: Response) -> None:
    if revealing(request):
        response.delete_cookie(_COOKIE)
        response.headers["Cache-Control"] = "no-store"


def _digest(request: Request) -> str:
    return hashlib.sha256(request.url.path.encode(errors="replace")).hexdigest()[:16]
