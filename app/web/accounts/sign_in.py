"""Signing in and out, and choosing a password."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.names import NAME_LIMIT
from app.services.accounts import sign_in
from app.web.kit import Posted, SignedIn, Viewer, cookies, page, redirect
from app.web.kit.view import local_address

router = APIRouter()


@router.get("/login")
def sign_in_page(request: Request, db: Db, actor: Viewer, next: str = "") -> Response:
    if actor.known:
        return redirect(request, local_address(next) or "/console")
    first = sign_in.needs_first_organiser(db)
    return page(request, "accounts/sign_in.html", next=next, first=first)


@router.post("/login")
def enter(request: Request, db: Db, form: Posted) -> Response:
    token = sign_in.sign_in(db, form.text("name"), form.text("password"), _address(request))
    return _with_session(request, token, local_address(form.text("next")) or "/console")


@router.post("/logout")
def leave(request: Request, db: Db) -> Response:
    sign_in.sign_out(db, request.cookies.get(cookies.SESSION, ""))
    response = redirect(request, "/", "You are signed out.")
    response.delete_cookie(cookies.SESSION)
    return response


@router.get("/password/{token}")
def password_page(request: Request, db: Db, token: str) -> Response:
    name = sign_in.link_holder(db, token)
    return page(
        request,
        "accounts/password.html",
        name=name,
        name_limit=NAME_LIMIT,
        shortest=sign_in.SHORTEST_PASSWORD,
    )


@router.post("/password/{token}")
def choose_password(request: Request, db: Db, token: str, form: Posted) -> Response:
    session = sign_in.set_password(db, token, form.text("password"), form.text("name"))
    return _with_session(request, session, "/console", "Your password is set.")


@router.post("/console/accounts/password")
def change_password(request: Request, db: Db, actor: SignedIn, form: Posted) -> Response:
    current, new = form.text("current"), form.text("password")
    session = sign_in.change_password(db, actor, current, new, _address(request))
    flash = "Your password is changed, and your other devices are signed out."
    return _with_session(request, session, "/console/accounts", flash)


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _with_session(request: Request, token: str, url: str, flash: str | None = None) -> Response:
    return cookies.set_session(request, redirect(request, url, flash), token)
