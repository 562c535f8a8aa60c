"""The answers that a page's route gives."""

import gzip
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.api.problems import problem_response
from app.errors import Refusal, Unauthenticated
from app.web.kit import cookies
from app.web.kit.reveal import use_up_reveal
from app.web.kit.templates import render
from app.web.kit.view import PageView, Refused, form_page, from_htmx, page_address

FLASH_SECONDS = 120
LONGEST_FLASH = 600
"""Characters, so that the message fits a cookie in any script."""


def page(request: Request, template: str, /, **context: Any) -> HTMLResponse:
    view = PageView(request)
    html = render(view, template, context).encode(errors="replace")
    headers = {"Cache-Control": "no-store" if view.private else "private, no-cache"}
    # Refetches are most of a hall's traffic. Only they are compressed, because another site
    # cannot cause one, and so cannot learn a page's secrets from its compressed length.
    if cookies.is_refetch(request) and "gzip" in request.headers.get("accept-encoding", ""):
        html = gzip.compress(html, compresslevel=3)
        headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding, X-Live"}
    response = HTMLResponse(html, headers=headers)
    if view.browser_secret != request.cookies.get(cookies.BROWSER):
        cookies.set_cookie(request, response, cookies.BROWSER, view.browser_secret)
    use_up_reveal(request, response)
    if view.flash:
        response.delete_cookie(cookies.FLASH)
    return response


def redirect(
    request: Request,
    url: str | None = None,
    flash: str | None = None,
    *,
    tone: cookies.Tone = "good",
    link: str | None = None,
) -> Response:
    """On to `url`, or back to the form's page. A `link` is shown once, with its QR code."""
    url = url or form_page(request) or "/"
    if from_htmx(request):
        response = Response(headers={"HX-Redirect": url})
    else:
        response = RedirectResponse(url, 303)
    if flash:
        message = flash if len(flash) <= LONGEST_FLASH else flash[:LONGEST_FLASH] + "…"
        set_flash(request, response, cookies.Flash(message=message, tone=tone, link=link))
    return response


def set_flash(request: Request, response: Response, flash: cookies.Flash) -> None:
    cookies.set_cookie(request, response, cookies.FLASH, flash.encode(), FLASH_SECONDS)


def error_page(request: Request, refusal: Refusal) -> Response:
    """Presents a refusal. For a posted form, `ShowRefused` then tries the form's own page."""
    if request.headers.get("content-type", "").startswith("application/json"):
        return problem_response(refusal)  # A script that sends JSON reads JSON.
    sign_in = isinstance(refusal, Unauthenticated) and not request.url.path.startswith("/p/")
    # What is redrawn as its user types must not take the page away, with the typing.
    if sign_in and not from_htmx(request):
        response = redirect(request, "/login?" + urlencode({"next": page_address(request)}))
        if cookies.SESSION in request.cookies:
            response.delete_cookie(cookies.SESSION)
    else:
        template = "refusal.html" if from_htmx(request) else "error.html"
        response = page(request, template, error=refusal, back=form_page(request))
        response.status_code = refusal.status
    request.state.refusal = refusal
    if hasattr(request.state, "form"):
        request.state.refused = Refused(request.state.form, refusal)
    return response
