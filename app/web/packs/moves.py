"""Moving an event to other army lists, after seeing what that does to the registered ones."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.services.packs.pack_moves import move_event, preview_move
from app.web.console.desk import PREFIX, AtDesk, console_page
from app.web.kit import Posted, redirect

router = APIRouter(prefix=PREFIX + "/pack")


@router.get("")
def preview(request: Request, db: Db, desk: AtDesk, to: int | None = None) -> Response:
    move = preview_move(db, desk.actor, desk.slug, to)
    by_name = sorted(move.versions, key=lambda each: (each.id != move.current.id, each.id))
    choices = [(each.version_id, f"Version {each.version} of {each.name}") for each in by_name]
    return console_page(request, "packs/move.html", desk, move=move, choices=choices)


@router.post("")
def confirm(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    move = move_event(
        db, desk.actor, desk.slug, form.integer("to"), form.text("seen"), rework="rework" in form
    )
    return redirect(
        request,
        f"{desk.home}/pack?to={move.target.version_id}",
        f"The event now uses {move.target.name}, version {move.target.version}.",
    )
