"""Moving an event to other army lists, after seeing what that does to the registered ones."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.services.core.lookup import settings_of
from app.services.packs.pack_moves import move_event, preview_move
from app.web.console.desk import PREFIX
from app.web.kit import Posted, SignedIn, page, redirect

router = APIRouter(prefix=PREFIX + "/pack")


@router.get("")
def preview(
    request: Request, db: Db, actor: SignedIn, slug: str, to: int | None = None
) -> Response:
    move = preview_move(db, actor, slug, to)
    by_name = sorted(move.versions, key=lambda each: (each.id != move.current.id, each.id))
    choices = [(each.version_id, f"Version {each.version} of {each.name}") for each in by_name]
    return page(
        request,
        "packs/move.html",
        event=move.event,
        settings=settings_of(move.event),
        move=move,
        choices=choices,
    )


@router.post("")
def confirm(request: Request, db: Db, actor: SignedIn, slug: str, form: Posted) -> Response:
    move = move_event(
        db, actor, slug, form.integer("to"), form.text("seen"), rework="rework" in form
    )
    return redirect(
        request,
        f"/console/events/{move.event.slug}/pack?to={move.target.version_id}",
        f"The event now uses {move.target.name}, version {move.target.version}.",
    )
