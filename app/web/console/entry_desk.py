"""The entry desk: payments, answers, and addresses to copy."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.services.entries.desk import Group, addresses_of, mark_paid, read_entry_desk
from app.web.console.desk import PREFIX, AtDesk, console_page
from app.web.kit import Posted, redirect

router = APIRouter(prefix=PREFIX + "/players")


@router.get("/desk")
def entry_desk(request: Request, db: Db, desk: AtDesk, show: Group = "all") -> Response:
    found = read_entry_desk(db, desk.actor, desk.state)
    players = found.groups.get(show, [])
    emails, without = addresses_of(players)
    return console_page(
        request,
        "console/entry_desk.html",
        desk,
        found=found,
        show=show,
        players=players,
        emails=emails,
        without=without,
    )


@router.post("/{player_id}/paid")
def set_paid(request: Request, db: Db, desk: AtDesk, player_id: int, form: Posted) -> Response:
    paid = form.switches_on("paid")
    player = mark_paid(db, desk.actor, desk.slug, player_id, paid=paid)
    return redirect(request, None, f"{player.name} has {'' if paid else 'not '}paid.")
