"""Take an event away, and import one: as a new event, or over the copy that is here."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.errors import Code, Conflict
from app.files.event import LARGEST_FILE
from app.services.core.access import Actor
from app.services.events.event_import import (
    Update,
    import_event,
    preview_updates,
    set_away,
    update_from_file,
)
from app.store.database import Database
from app.web.console.desk import PREFIX, AtDesk, console_address
from app.web.kit import Posted, SignedIn, page, redirect
from app.web.kit.carried import carried_file, in_pieces

router = APIRouter()

_TEMPLATE = "files/import_event.html"


@router.post(PREFIX + "/away")
def mark_away(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    away = form.switches_on("away")
    set_away(db, desk.actor, desk.slug, away=away)
    if away:
        return redirect(request, f"{desk.home}/print#files")
    return redirect(request, None, "It can be changed here again.")


@router.get("/console/import")
def choose_event(request: Request, actor: SignedIn) -> Response:
    return page(request, _TEMPLATE, organiser=actor.organiser)


@router.post("/console/import")
def upload_event(request: Request, db: Db, actor: SignedIn, form: Posted) -> Response:
    data = form.file("file")
    if updates := preview_updates(db, actor, data):
        return _preview(request, data, updates)
    return _as_new(request, db, actor, data)


@router.get("/console/import/confirm")
def start_again(request: Request, actor: SignedIn) -> Response:
    """Where an organiser whose session had ended comes back to, once he has signed in."""
    return redirect(request, "/console/import")


@router.post("/console/import/confirm")
def confirm(request: Request, db: Db, actor: SignedIn, form: Posted) -> Response:
    data = carried_file(form, "piece", LARGEST_FILE)
    if not (slug := form.text("into")):
        return _as_new(request, db, actor, data)
    seen, away = form.text(f"seen.{slug}"), form.text("away") == "true"
    try:
        update = update_from_file(db, actor, slug, data, seen=seen, away=away)
    except Conflict as refusal:
        if refusal.code != Code.STALE:
            raise
        response = _preview(request, data, preview_updates(db, actor, data), obstacle=refusal)
        response.status_code = refusal.status
        return response
    message = f"{update.event.name} is updated{', and still away' * away}. Its links still work."
    return redirect(request, console_address(slug), message)


def _as_new(request: Request, db: Database, actor: Actor, data: bytes) -> Response:
    event = import_event(db, actor, data)
    message = (
        f"Imported {event.name}. Private links do not travel, so players come in by the poster’s "
        "QR code and their door codes, or by new cards."
    )
    return redirect(request, console_address(event.slug), message)


def _preview(
    request: Request, data: bytes, updates: list[Update], obstacle: Conflict | None = None
) -> Response:
    pieces = in_pieces(data)
    return page(
        request, _TEMPLATE, organiser=True, updates=updates, pieces=pieces, obstacle=obstacle
    )
