"""The PDFs that a judge prints."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.security.utils import get_authorization_scheme_param

from app.api.deps import Caller, Db, KnownCaller
from app.api.work import Address, Work, gives_pdf, show_pdf
from app.render import pdf
from app.render.pdf import Order
from app.services.core.access import PUBLIC, Actor, identify
from app.services.reports.printing import Tables
from app.work.documents import Documents

router = APIRouter(tags=["Printing"])

Paper = Annotated[pdf.Paper, Query(description="The paper size.")]
RoundNumber = Annotated[int, Path(ge=1, le=1000)]
FirstTable = Annotated[int | None, Query(ge=1, description="The first table to print.")]
LastTable = Annotated[int | None, Query(ge=1, description="The last table to print.")]
OnePlayer = Annotated[int | None, Query(ge=1, lt=2**31, description="One player's id.")]


def _anyone(request: Request, db: Db) -> Actor:
    scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
    return (identify(db, token) if scheme.lower() == "bearer" else None) or PUBLIC


Anyone = Annotated[Actor, Depends(_anyone)]
"""For a public PDF. A judge's token puts him ahead, and one that is not known does no harm."""


async def _chosen_tables(
    number: RoundNumber, first: FirstTable = None, last: LastTable = None
) -> Tables:
    return Tables(round=number, first=first, last=last)


ChosenTables = Annotated[Tables, Depends(_chosen_tables)]


@router.get("/events/{slug}/rounds/{number}/pairings.pdf", **gives_pdf("Print pairings", 401, 404))
async def print_pairings(
    work: Work,
    db: Db,
    actor: Caller,
    slug: str,
    number: RoundNumber,
    paper: Paper = "a4",
    order: Order = "both",
) -> Response:
    """By table, by name, or both. Only a judge can print a draft, and it is marked as one."""
    return show_pdf(await Documents(work, db, actor).pairings(slug, number, paper, order))


@router.get("/events/{slug}/standings.pdf", **gives_pdf("Print the standings", 404))
async def print_standings(
    work: Work, db: Db, actor: Anyone, slug: str, paper: Paper = "a4"
) -> Response:
    return show_pdf(await Documents(work, db, actor).standings(slug, paper))


@router.get("/events/{slug}/rosters.pdf", **gives_pdf("Print rosters", 401, 404))
async def print_rosters(
    work: Work, db: Db, actor: KnownCaller, slug: str, paper: Paper = "a4", player: OnePlayer = None
) -> Response:
    """One player's, or those of all who have not dropped. Hidden lists are left out."""
    return show_pdf(await Documents(work, db, actor).rosters(slug, player, paper))


@router.post("/events/{slug}/cards.pdf", **gives_pdf("Print player cards", 401, 403, 404))
async def print_cards(
    work: Work,
    db: Db,
    actor: KnownCaller,
    address: Address,
    slug: str,
    paper: Paper = "a4",
    player: OnePlayer = None,
) -> Response:
    """Each card carries a new private link. The links that players already have keep working."""
    return show_pdf(await Documents(work, db, actor).cards(slug, player, address, paper))


@router.get("/events/{slug}/poster.pdf", **gives_pdf("Print the poster", 404))
async def print_poster(
    work: Work, db: Db, actor: Anyone, address: Address, slug: str, paper: Paper = "a4"
) -> Response:
    """Its QR code leads to the door of an imported event, else to registration or its page."""
    return show_pdf(await Documents(work, db, actor).poster(slug, address, paper))


@router.get("/events/{slug}/entry-form.pdf", **gives_pdf("Print a blank entry form", 404))
async def print_entry_form(
    work: Work, db: Db, actor: Anyone, slug: str, paper: Paper = "a4"
) -> Response:
    return show_pdf(await Documents(work, db, actor).entry_form(slug, paper))


@router.get(
    "/events/{slug}/rounds/{number}/briefings.pdf",
    **gives_pdf("Print a briefing for each table", 401, 403, 404, 409),
)
async def print_briefings(
    work: Work, db: Db, actor: KnownCaller, slug: str, tables: ChosenTables, paper: Paper = "a4"
) -> Response:
    """Until a table's sides are set, its page covers both choices. It has no marker values."""
    return show_pdf(await Documents(work, db, actor).briefings(slug, tables, paper))


@router.get(
    "/events/{slug}/rounds/{number}/slips.pdf", **gives_pdf("Print score slips", 401, 403, 404)
)
async def print_slips(
    work: Work, db: Db, actor: KnownCaller, slug: str, tables: ChosenTables, paper: Paper = "a4"
) -> Response:
    return show_pdf(await Documents(work, db, actor).slips(slug, tables, paper))


@router.post(
    "/events/{slug}/rounds/{number}/values.pdf",
    **gives_pdf("Print marker values on fold-over strips", 401, 403, 404, 409),
)
async def print_values(
    work: Work, db: Db, actor: KnownCaller, slug: str, tables: ChosenTables, paper: Paper = "a4"
) -> Response:
    """For unfinished games whose sides are set. The log records each table that was printed."""
    return show_pdf(await Documents(work, db, actor).values(slug, tables, paper))


@router.get("/games/{game_id}/briefing.pdf", **gives_pdf("Print one briefing", 401, 403, 404, 409))
async def print_briefing(
    work: Work,
    db: Db,
    actor: KnownCaller,
    game_id: Annotated[int, Path(ge=1, lt=2**31)],
    paper: Paper = "a4",
) -> Response:
    """For the game's players and the judges, once sides are set. It has no marker values."""
    return show_pdf(await Documents(work, db, actor).briefing(game_id, paper))
