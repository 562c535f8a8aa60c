"""The console's pages for organisers, API tokens and an event's judges."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.names import NAME_LIMIT
from app.services.accounts import accounts, judges
from app.web.console.desk import PREFIX, AtDesk, console_page
from app.web.kit import Posted, SignedIn, page, redirect

router = APIRouter()

_ACCOUNTS = "/console/accounts"


@router.get(_ACCOUNTS)
def accounts_page(request: Request, db: Db, actor: SignedIn) -> Response:
    return page(
        request,
        "accounts/accounts.html",
        actor=actor,
        name_limit=NAME_LIMIT,
        accounts=accounts.list_accounts(db, actor),
        tokens=accounts.list_api_tokens(db, actor) if actor.organiser else [],
    )


@router.post(_ACCOUNTS)
def invite_organiser(request: Request, db: Db, actor: SignedIn, form: Posted) -> Response:
    link = accounts.invite_organiser(db, actor, form.text("name"))
    return _hand_over(request, _ACCOUNTS, form.text("name").strip(), link)


@router.post(_ACCOUNTS + "/{account_id}/link")
def renew_link(request: Request, db: Db, actor: SignedIn, account_id: int) -> Response:
    return _hand_over(request, None, *accounts.renew_link(db, actor, account_id))


@router.post(_ACCOUNTS + "/{account_id}/remove")
def remove_account(request: Request, db: Db, actor: SignedIn, account_id: int) -> Response:
    name = accounts.remove_account(db, actor, account_id)
    return redirect(request, _ACCOUNTS, f"{name} can no longer sign in.")


@router.post(_ACCOUNTS + "/tokens")
def issue_api_token(request: Request, db: Db, actor: SignedIn) -> Response:
    token = accounts.issue_api_token(db, actor)
    flash = f"Copy the new token now, as it is shown only once: {token}"
    return redirect(request, _ACCOUNTS, flash)


@router.post(_ACCOUNTS + "/tokens/{token_id}/revoke")
def revoke_api_token(request: Request, db: Db, actor: SignedIn, token_id: int) -> Response:
    accounts.revoke_api_token(db, actor, token_id)
    return redirect(request, _ACCOUNTS, "The token no longer works.")


@router.get(PREFIX + "/judges")
def judges_page(request: Request, db: Db, desk: AtDesk) -> Response:
    found = judges.list_judges(db, desk.actor, desk.slug)
    everyone = accounts.list_accounts(db, desk.actor)
    others = [each.name for each in everyone if not each.organiser and each not in found]
    return console_page(
        request, "accounts/judges.html", desk, judges=found, others=others, name_limit=NAME_LIMIT
    )


@router.post(PREFIX + "/judges")
def add_judge(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    name, link = judges.add_judge(db, desk.actor, desk.slug, form.text("name"))
    back = f"{desk.home}/judges"
    if link:
        return _hand_over(request, back, name, link)
    return redirect(request, back, f"{name} is now a judge, and signs in as before.")


@router.post(PREFIX + "/judges/{account_id}/remove")
def remove_judge(request: Request, db: Db, desk: AtDesk, account_id: int) -> Response:
    name = judges.remove_judge(db, desk.actor, desk.slug, account_id)
    return redirect(request, f"{desk.home}/judges", f"{name} is no longer a judge.")


def _hand_over(request: Request, url: str | None, name: str, link: str) -> Response:
    days = accounts.LINK_LIFETIME.days
    flash = f"Give {name} this link for choosing a password. It works once, within {days} days."
    return redirect(request, url, flash, link=link)
