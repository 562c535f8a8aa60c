"""The tab for prints and files, and its PDFs."""

from typing import Annotated, Literal, get_args

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from app.api.deps import Db
from app.api.work import Address, show_pdf
from app.render.pdf import Paper, unprintable
from app.rules.addresses import is_loopback
from app.services.entries.army_lists import read_lists
from app.services.games.games import view_round
from app.services.reports.printing import MOST_TABLES, Tables, keeps_values, typed_texts
from app.web.console.desk import PREFIX, AtDesk, DeskDocuments, console_page
from app.web.kit import Form, Posted, cookies

router = APIRouter(prefix=PREFIX)

_PAPER_COOKIE = "adjutant_paper"


class Whose(BaseModel):
    player: int | None = Field(None, ge=1, lt=2**31)


def _paper(request: Request) -> Paper:
    """The size just chosen, or else the one that this browser chose last."""
    asked = request.query_params.get("paper") or request.cookies.get(_PAPER_COOKIE)
    return next((size for size in get_args(Paper) if size == asked), "a4")


ChosenPaper = Annotated[Paper, Depends(_paper)]


@router.get("/print")
@router.get("/files")
def print_tab(
    request: Request, db: Db, desk: AtDesk, paper: ChosenPaper, address: Address
) -> Response:
    state = desk.state
    asked = request.query_params.get("round")
    round_ = next((r for r in state.published if str(r.number) == asked), state.current_round)
    games = view_round(db, desk.actor, desk.slug, round_.number).games if round_ else []
    lists = read_lists(db, desk.actor, desk.slug)
    response = console_page(
        request,
        "console/print.html",
        desk,
        paper=paper,
        round=round_,
        with_values=[game.game.table for game in games if keeps_values(game)],
        with_lists=set(lists),
        most_briefings=MOST_TABLES,
        address=address,
        loopback=is_loopback(address),
        unprintable={
            text: found for text in typed_texts(state, lists) if (found := unprintable(text))
        },
    )
    cookies.set_cookie(request, response, _PAPER_COOKIE, paper)
    return response


@router.get("/print/standings.pdf")
async def standings(documents: DeskDocuments, slug: str, paper: ChosenPaper) -> Response:
    return show_pdf(await documents.standings(slug, paper))


@router.get("/print/poster.pdf")
async def poster(
    documents: DeskDocuments, slug: str, paper: ChosenPaper, address: Address
) -> Response:
    return show_pdf(await documents.poster(slug, address, paper))


@router.get("/print/entry-form.pdf")
async def entry_form(documents: DeskDocuments, slug: str, paper: ChosenPaper) -> Response:
    return show_pdf(await documents.entry_form(slug, paper))


@router.get("/print/rosters.pdf")
async def rosters(
    request: Request, documents: DeskDocuments, slug: str, paper: ChosenPaper
) -> Response:
    player = Form(request.query_params).parse(Whose).player
    return show_pdf(await documents.rosters(slug, player, paper))


@router.post("/print/cards.pdf")
async def cards(
    documents: DeskDocuments, slug: str, form: Posted, paper: ChosenPaper, address: Address
) -> Response:
    return show_pdf(await documents.cards(slug, form.parse(Whose).player, address, paper))


@router.post("/print/values.pdf")
async def values(documents: DeskDocuments, slug: str, form: Posted, paper: ChosenPaper) -> Response:
    return show_pdf(await documents.values(slug, form.parse(Tables), paper))


@router.get("/print/{document}.pdf")
async def for_a_round(
    request: Request,
    documents: DeskDocuments,
    slug: str,
    paper: ChosenPaper,
    document: Literal["pairings", "briefings", "slips"],
) -> Response:
    tables = Form(request.query_params).parse(Tables)
    if document == "pairings":
        return show_pdf(await documents.pairings(slug, tables.round, paper))
    job = documents.briefings if document == "briefings" else documents.slips
    return show_pdf(await job(slug, tables, paper))
