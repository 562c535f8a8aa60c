"""An event's prizes at the desk: votes, named prizes, the ceremony and the certificates."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.api.work import show_pdf
from app.rules.club.prizes import TITLES, VOTED
from app.services.events import events
from app.services.prizes import ceremony
from app.services.prizes.ceremony import NewPrize
from app.services.prizes.votes import open_votes
from app.services.prizes.winners import awards_of, games_without_sides, votes_for
from app.web.console.desk import PREFIX, AtDesk, DeskDocuments, console_page
from app.web.console.printing import ChosenPaper
from app.web.kit import Posted, redirect
from app.web.kit.bounds import bounds_of

router = APIRouter(prefix=PREFIX + "/prizes")

_CHOICES = ("hold_prizes", "one_prize_each")


@router.get("")
def show_prizes(request: Request, desk: AtDesk) -> Response:
    state = desk.state
    stored = {prize.kind for prize in state.prizes}
    following = ceremony.next_to_reveal(state)
    return console_page(
        request,
        "console/prizes.html",
        desk,
        awards=awards_of(state),
        open_votes=open_votes(state),
        votes_to_add={kind: TITLES[kind] for kind in VOTED if kind not in stored},
        votes_for=votes_for,
        without_sides=games_without_sides(state),
        bounds=bounds_of(NewPrize),
        following=following,
        reveal_mark=following and ceremony.reveal_mark(following),
    )


@router.post("")
def add_prize(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    ceremony.add_prize(db, desk.actor, desk.slug, form.parse(NewPrize))
    return redirect(request)


@router.post("/{prize_id}/remove")
def remove_prize(request: Request, db: Db, desk: AtDesk, prize_id: int) -> Response:
    ceremony.remove_prize(db, desk.actor, desk.slug, prize_id)
    return redirect(request)


@router.post("/choices")
def choose(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    chosen = {name: form.text(name) == "true" for name in _CHOICES if name in form}
    events.update_event(db, desk.actor, desk.slug, chosen)
    return redirect(request)


@router.post("/close-votes")
def close_votes(request: Request, db: Db, desk: AtDesk) -> Response:
    ceremony.close_votes(db, desk.actor, desk.slug)
    return redirect(request)


@router.post("/reveal")
def reveal(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    ceremony.reveal_next(db, desk.actor, desk.slug, form.seen)
    return redirect(request)


@router.get("/certificates.pdf")
async def certificates(documents: DeskDocuments, slug: str, paper: ChosenPaper) -> Response:
    return show_pdf(await documents.certificates(slug, paper))
