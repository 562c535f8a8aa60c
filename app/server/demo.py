"""The way into `adjutant demo`, which asks for no password. No other server has this route."""

import secrets

from fastapi import FastAPI, Request, Response

from app.services.accounts.accounts import first_organiser_link
from app.services.accounts.sign_in import set_password
from app.services.core.tokens import new_token
from app.web.kit import cookies, redirect


def add_demo_entrance(app: FastAPI, destination: str) -> str:
    """Returns a secret path that signs its visitor in as a sample organiser."""
    link = first_organiser_link(app.state.db)
    assert link, "the sample database has no organiser of its own"
    session = set_password(
        app.state.db, link.rpartition("/")[2], secrets.token_urlsafe(), "Sample Judge"
    )

    def enter(request: Request) -> Response:
        return cookies.set_session(request, redirect(request, destination), session)

    path = f"/demo/{new_token()}"
    app.add_api_route(path, enter, include_in_schema=False)
    return path
