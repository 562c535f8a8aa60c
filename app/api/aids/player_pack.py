"""The player pack, which holds the rules."""

from fastapi import APIRouter, Response

from app.api.deps import Db
from app.api.printing import Anyone, Paper
from app.api.work import Address, Work, gives_pdf, show_pdf
from app.services.aids.rules_desk import rules_in_force
from app.work.documents import Documents

router = APIRouter(tags=["Printing"])


@router.get("/events/{slug}/player-pack.pdf", **gives_pdf("Print the player pack", 404))
async def print_player_pack(
    work: Work, db: Db, actor: Anyone, address: Address, slug: str, paper: Paper = "a4"
) -> Response:
    """The event's details, schedule and format, the rules in force and its judges' rulings."""
    pack = await Documents(work, db, actor).player_pack(slug, rules_in_force, address, paper)
    return show_pdf(pack)
