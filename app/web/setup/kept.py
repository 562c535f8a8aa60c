"""The console's Tables page: terrain that stays on numbered tables, and what the club owns."""

from contextlib import suppress
from random import SystemRandom

from fastapi import APIRouter, Request, Response
from markupsafe import Markup
from pydantic import ValidationError

from app.api.deps import Db
from app.errors import Invalid
from app.render.map import render_map, tape_list
from app.rules.table import KINDS
from app.rules.table.generator import Stock
from app.rules.table.kept import ClubTerrain, KeptTable
from app.rules.table.setup import begin
from app.rules.words import fault_reason
from app.services.games import terrain
from app.web.console.desk import PREFIX, AtDesk, console_page
from app.web.kit import Posted, merge, page, redirect
from app.web.kit.bounds import bounds_of
from app.web.kit.view import refused_form
from app.web.setup.editor import editor_page
from app.web.setup.open import HeldScreen
from app.web.tables.survey import survey_table

router = APIRouter(prefix=PREFIX + "/tables")

_A_PAGE = 24


def _map(table: KeptTable, club: ClubTerrain, *, full: bool = False) -> Markup:
    return Markup(
        render_map(
            table.layout,
            zones=False,
            legend=full,
            numbers=full,
            theme=table.theme,
            blocking=club.blocking,
        )
    )


@router.get("")
def tables(request: Request, db: Db, desk: AtDesk, table: int = 1) -> Response:
    """Shows the page of the hall that has `table` on it."""
    found = terrain.read_terrain(db, desk.actor, desk.slug)
    numbers = found.numbers
    pages = [numbers[start : start + _A_PAGE] for start in range(0, len(numbers), _A_PAGE)]
    shown = next((each for each in pages if table <= each[-1]), pages[-1])
    kept = {number: found.kept[number] for number in shown if number in found.kept}
    blocking = frozenset(found.club.blocking)
    return console_page(
        request,
        "setup/tables.html",
        desk,
        found=found,
        pages=pages,
        shown=shown,
        last_table=terrain.LAST_TABLE,
        bounds=bounds_of(Stock),
        kinds=KINDS,
        kind_names={kind.id: kind.name for kind in KINDS.values()},
        maps={n: _map(t, found.club) for n, t in kept.items()},
        surveys={n: survey_table(t.layout, blocking=blocking) for n, t in kept.items()},
        problems={n: t.problems(blocking) for n, t in kept.items()},
    )


@router.get("/print")
def print_tables(request: Request, db: Db, desk: AtDesk) -> Response:
    found = terrain.read_terrain(db, desk.actor, desk.slug)
    sheets = [
        (number, _map(table, found.club, full=True), tape_list(table.layout))
        for number, table in found.kept.items()
    ]
    return page(request, "setup/print.html", event=found.state.event, here=desk.home, sheets=sheets)


@router.post("/generate")
def generate(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    made = terrain.generate_tables(db, desk.actor, desk.slug, form.integer("count"))
    if not made:
        return redirect(request, None, "Those tables already have their terrain.", tone="warn")
    return redirect(request, None, f"Terrain is ready up to table {made[-1]}.")


@router.post("/blocking")
def set_blocking(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    def revise(club: ClubTerrain) -> ClubTerrain:
        return _club(club.inventory, merge(form, {"blocking": club.blocking}).form.all("blocking"))

    terrain.revise_club_terrain(db, desk.actor, desk.slug, revise)
    return redirect(request, None, "Saved. It applies to tables made from now on.")


@router.post("/inventory")
def set_stock(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    """A line replaces any of the same kind and size, and a count of 0 takes it out."""
    stock = form.parse(Stock)

    def revise(club: ClubTerrain) -> ClubTerrain:
        terrain.check_stock_seen(club, stock, form.seen)
        return _club(club.inventory_with(stock), club.blocking)

    terrain.revise_club_terrain(db, desk.actor, desk.slug, revise)
    return redirect(request, f"{desk.home}/tables#inventory")


def _club(inventory: list[Stock] | None, blocking: list[str]) -> ClubTerrain:
    try:
        return ClubTerrain(inventory=inventory, blocking=blocking)
    except ValidationError as error:
        raise _invalid(error) from None


def _invalid(error: ValidationError) -> Invalid:
    cause = fault_reason(error.errors()[0])
    return Invalid(f"{cause[0].upper()}{cause[1:]}.")


@router.get("/{number}")
def draw(request: Request, db: Db, desk: AtDesk, number: int) -> Response:
    found = terrain.read_terrain(db, desk.actor, desk.slug)
    terrain.check_table_number(number)
    settings = found.state.settings
    kept, unsaved = found.kept.get(number), _unsaved_drawing(request)
    table = (
        unsaved
        or kept
        or KeptTable(width=settings.width, depth=settings.depth, terrain=[], theme=settings.theme)
    )
    blocking = frozenset(found.club.blocking)
    setup = begin(
        table.layout, "drawing", SystemRandom(), blocking=blocking, counters=True, theme=table.theme
    )
    screen = HeldScreen.of_sealed(setup, {})
    return editor_page(
        request,
        "setup/draw.html",
        screen,
        event=found.state.event,
        here=desk.home,
        number=number,
        kept=kept,
        kept_map=_map(kept, found.club) if kept and unsaved else None,
    )


def _unsaved_drawing(request: Request) -> KeptTable | None:
    if refused := refused_form(request):
        with suppress(ValidationError):
            return KeptTable.model_validate_json(refused.form.text("table"))
    return None


@router.post("/{number}")
def save(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    try:
        table = KeptTable.model_validate_json(form.text("table"))
    except ValidationError as error:
        raise _invalid(error) from None
    terrain.keep_table(db, desk.actor, desk.slug, number, table, form.seen)
    return redirect(request, f"{desk.home}/tables?table={number}", f"Table {number} is saved.")


@router.post("/{number}/generate")
def regenerate(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    terrain.regenerate_table(db, desk.actor, desk.slug, number, form.seen)
    return redirect(request, f"{desk.home}/tables?table={number}#table-{number}")


@router.post("/{number}/clear")
def clear(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    terrain.release_table(db, desk.actor, desk.slug, number, form.seen)
    return redirect(request, None, f"Table {number} will be set up afresh for each game.")
