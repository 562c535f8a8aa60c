"""The rules page, the player pack, and the console's page for an event's own rulings."""

from fastapi import APIRouter, Request, Response

from app.aids.calculators import CALCULATORS
from app.aids.desk import MAX_QUERY, search
from app.api.deps import Db
from app.api.work import Address, Work, show_pdf
from app.render.pdf import Paper
from app.rules.names import NAME_LIMIT, NOTE_LIMIT
from app.services.aids.rules_desk import rules_in_force
from app.services.judging import rulings
from app.web.aids.desk import OpenDesk, desk_context
from app.web.aids.rule_cards import Cards
from app.web.console.desk import PREFIX, AtDesk, console_page
from app.web.kit import Posted, SignedIn, Viewer, page, redirect
from app.work.documents import Documents

router = APIRouter()

_RULINGS = PREFIX + "/rulings"


@router.get("/rules")
def rules_page(request: Request, desk: OpenDesk, viewer: Viewer, q: str = "") -> Response:
    query = q.strip()[:MAX_QUERY]
    hits = search(desk.book, query)
    return page(
        request,
        "desk/rules.html",
        query=query,
        max_query=MAX_QUERY,
        found=[hit.entry for hit in hits],
        cards=Cards(desk, frozenset().union(*(hit.stems for hit in hits))),
        calculators=CALCULATORS,
        judging=desk.event is not None and viewer.judges(desk.event.id),
        **desk_context(desk),
    )


@router.get("/e/{slug}/player-pack.pdf")
async def player_pack(
    work: Work, db: Db, viewer: Viewer, address: Address, slug: str, paper: Paper = "a4"
) -> Response:
    pack = await Documents(work, db, viewer).player_pack(slug, rules_in_force, address, paper)
    return show_pdf(pack)


@router.get(_RULINGS)
def rulings_page(request: Request, db: Db, desk: AtDesk) -> Response:
    return console_page(
        request,
        "desk/rulings.html",
        desk,
        rulings=rulings.list_rulings(db, desk.slug),
        name_limit=NAME_LIMIT,
        note_limit=NOTE_LIMIT,
    )


@router.post(_RULINGS)
def add_ruling(request: Request, db: Db, actor: SignedIn, form: Posted, slug: str) -> Response:
    ruling = rulings.add_ruling(db, actor, slug, form.parse(rulings.NewRuling))
    return redirect(request, _RULINGS.format(slug=slug), f"{ruling.number} is on the rules page.")


@router.post(_RULINGS + "/{ruling_id}/remove")
def remove_ruling(request: Request, db: Db, actor: SignedIn, slug: str, ruling_id: int) -> Response:
    rulings.remove_ruling(db, actor, slug, ruling_id)
    return redirect(request, _RULINGS.format(slug=slug), f"J{ruling_id} is removed.")
