"""Shows a refused form again on its own page.

The page's route is called within the post itself, so what was typed is stored nowhere, and comes
back even when the refusal is that the database cannot be written.
"""

from contextlib import suppress
from urllib.parse import unquote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.asyncexitstack import AsyncExitStackMiddleware
from fastapi.routing import APIRoute, iter_route_contexts
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from app.errors import Refusal
from app.web.kit.exchange import answer_of, is_page_post
from app.web.kit.view import form_page, from_htmx, refused_form


class ShowRefused:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not is_page_post(scope):
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        # Routing writes into the scope, and none of that applies to the form's page.
        response = await answer_of(self.app, dict(scope), receive)
        refused = refused_form(request)
        if refused and not from_htmx(request) and (shown := await _own_page(request)):
            response = shown
            response.status_code = refused.refusal.status
            request.state.shown_again = True
        await response(scope, receive, send)


async def _own_page(request: Request) -> Response | None:
    """None if the form names no page, or one that its sender can no longer see."""
    path, _, query = (form_page(request) or "").partition("?")
    if not (found := _page_route(request, unquote(path))):
        return None
    route, parameters = found
    scope = {**request.scope, "path_params": parameters, "query_string": query.encode()}
    with suppress(Refusal, RequestValidationError, HTTPException):
        shown = await answer_of(AsyncExitStackMiddleware(route.app), scope, request.receive)
        if shown.status_code == 200:
            return shown
    return None


def _page_route(request: Request, path: str) -> tuple[APIRoute, dict[str, object]] | None:
    for each in iter_route_contexts(request.app.routes):
        route = each.original_route
        if not isinstance(route, APIRoute) or "GET" not in (each.methods or ()):
            continue
        if match := each.path_regex.match(path):
            parts = match.groupdict().items()
            return route, {name: each.param_convertors[name].convert(text) for name, text in parts}
    return None
