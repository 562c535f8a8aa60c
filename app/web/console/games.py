"""One game at the desk: sides, its result, and extra time."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.api.deps import Db
from app.errors import NotFound
from app.services.games import clock, results, sides
from app.services.games.games import GameView, lists_by_seat, view_game
from app.services.games.reports import differences_from_opponent
from app.services.games.slips import read_back
from app.services.guidance.table import table_choices
from app.services.judging.log import read_log
from app.services.judging.undo import undoable
from app.web.console.desk import PREFIX, AtDesk, console_page
from app.web.games.result_form import read_result, sheet_form
from app.web.kit import Posted, merge, redirect
from app.web.kit.reveal import reveal_once, revealing
from app.web.setup.briefing import briefing_page

router = APIRouter(prefix=PREFIX + "/games/{game_id}")


def _game(request: Request, db: Db, desk: AtDesk, game_id: int) -> GameView:
    view = view_game(db, desk.actor, game_id, reveal=revealing(request))
    if view.game.event_id != desk.state.event.id:
        raise NotFound(f"{desk.state.event.name} has no game {game_id}.")
    return view


OwnGame = Annotated[GameView, Depends(_game)]


@router.get("")
def show_game(
    request: Request, db: Db, desk: AtDesk, view: OwnGame, reveal: bool = False
) -> Response:
    """This page does not update itself, so a judge overwrites only what he has seen."""
    if reveal:
        return reveal_once(request)
    history = read_log(db, desk.actor, desk.slug, game_id=view.game.id)
    return console_page(
        request,
        "console/game.html",
        desk,
        most_extra=clock.MOST_EXTRA_MINUTES,
        shown=view,
        choices=table_choices(view, lists_by_seat(db, view)),
        sheet=sheet_form(view),
        briefing_page=briefing_page(view),
        differences=differences_from_opponent(db, view),
        history=history,
        undoable=undoable(db, desk.actor, desk.slug, history),
    )


@router.post("/roll-off")
def roll_off(request: Request, db: Db, view: OwnGame) -> Response:
    sides.roll_off(db, view.actor, view.game.id)
    return redirect(request)


@router.post("/sides")
def set_sides(request: Request, db: Db, view: OwnGame, form: Posted) -> Response:
    sides.set_sides(db, view.actor, view.game.id, form.parse(sides.Sides).axis, form.seen)
    return redirect(request, None, "Sides are set.")


@router.post("/result")
def enter_result(request: Request, db: Db, desk: AtDesk, view: OwnGame, form: Posted) -> Response:
    result = read_result(form, view)
    results.submit_result(db, desk.actor, view.game.id, result, form.integer("revision"))
    return redirect(request, desk.home, read_back(view_game(db, desk.actor, view.game.id)))


@router.post("/confirm")
def accept_report(request: Request, db: Db, desk: AtDesk, view: OwnGame, form: Posted) -> Response:
    results.confirm_result(db, desk.actor, view.game.id, form.integer("revision"))
    return redirect(request, desk.home, read_back(view_game(db, desk.actor, view.game.id)))


@router.post("/clear")
def clear_result(request: Request, db: Db, view: OwnGame, form: Posted) -> Response:
    results.clear_result(db, view.actor, view.game.id, form.integer("revision"))
    return redirect(request, None, "The game is back in play.")


@router.post("/extra-time")
def set_extra_time(request: Request, db: Db, view: OwnGame, form: Posted) -> Response:
    clock.revise_extra_time(
        db,
        view.actor,
        view.game.id,
        lambda now: merge(form, {"minutes": now}).form.integer("minutes"),
    )
    return redirect(request, None, "The table's clock is changed.")
