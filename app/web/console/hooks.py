"""An event's webhooks, and what has been sent to each."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.services.hooks import hooks
from app.services.hooks.hooks import NewHook
from app.web.console.desk import PREFIX, AtDesk, console_page
from app.web.kit import Posted, redirect
from app.web.kit.bounds import bounds_of

router = APIRouter(prefix=PREFIX + "/webhooks")

_SECONDS_BETWEEN_LOOKS = 2
"""While a message waits. No stream tells of a delivery."""


@router.get("")
def list_hooks(request: Request, db: Db, desk: AtDesk) -> Response:
    found = hooks.list_hooks(db, desk.actor, desk.slug)
    again = _SECONDS_BETWEEN_LOOKS if any(each.waiting for each in found) else None
    return console_page(
        request,
        "console/hooks.html",
        desk,
        hooks=found,
        bounds=bounds_of(NewHook),
        changes_in=again,
    )


@router.post("")
def add_hook(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    hooks.add_hook(db, desk.actor, desk.slug, form.parse(NewHook))
    return redirect(request, None, "The webhook is added. Send a test to see that it works.")


@router.post("/{hook_id}/test")
def try_hook(request: Request, db: Db, desk: AtDesk, hook_id: int) -> Response:
    hooks.try_hook(db, desk.actor, desk.slug, hook_id)
    return redirect(request)


@router.post("/{hook_id}/remove")
def remove_hook(request: Request, db: Db, desk: AtDesk, hook_id: int) -> Response:
    hooks.remove_hook(db, desk.actor, desk.slug, hook_id)
    return redirect(request, None, "The webhook is removed.")
