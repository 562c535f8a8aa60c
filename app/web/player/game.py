"""What a player does in his game: sides, the result, and answering his opponent's report."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.names import NOTE_LIMIT
from app.services.games import clock, results, sides
from app.services.games.reports import differences_from_opponent, differences_from_record
from app.services.guidance.in_game import may_answer
from app.web.games.result_form import read_result, sheet_form
from app.web.kit import Posted, redirect
from app.web.player.link import Me, player_page
from app.web.setup.briefing import sheet_map

router = APIRouter(prefix="/p/{token}/games/{game_id}")


@router.post("/roll-off")
def roll_off(request: Request, db: Db, me: Me, game_id: int) -> Response:
    sides.roll_off(db, me.actor, game_id)
    return redirect(request, me.page)


@router.post("/sides")
def set_sides(request: Request, db: Db, me: Me, game_id: int, form: Posted) -> Response:
    sides.set_sides(db, me.actor, game_id, form.parse(sides.Sides).axis, form.seen)
    return redirect(request, me.page)


@router.post("/sides/undo")
def undo_sides(request: Request, db: Db, me: Me, game_id: int, form: Posted) -> Response:
    sides.undo_sides(db, me.actor, game_id, form.seen)
    return redirect(request, me.page)


@router.post("/sides/keep")
def keep_sides(request: Request, db: Db, me: Me, game_id: int, form: Posted) -> Response:
    sides.keep_sides(db, me.actor, game_id, form.seen)
    return redirect(request, me.page)


@router.post("/clock")
def set_clock(request: Request, db: Db, me: Me, game_id: int, form: Posted) -> Response:
    clock.set_game_clock(db, me.actor, game_id, form.parse(clock.ClockCommand).action, form.seen)
    return redirect(request, me.page)


@router.get("/result")
def result_form(request: Request, db: Db, me: Me, game_id: int) -> Response:
    view = me.own_game(db, game_id)
    return player_page(
        request,
        "result.html",
        me,
        shown=view,
        sheet=sheet_form(view),
        map=sheet_map(view),
        may_answer=may_answer(view),
        differences=differences_from_opponent(db, view),
    )


@router.post("/result")
def report(request: Request, db: Db, me: Me, game_id: int, form: Posted) -> Response:
    result = read_result(form, me.own_game(db, game_id))
    results.submit_result(
        db, me.actor, game_id, result, form.integer("revision"), crossed="crossed" in form
    )
    return redirect(request, me.page)


@router.get("/report")
def read_report(request: Request, db: Db, me: Me, game_id: int) -> Response:
    """This page does not update itself, so what is confirmed is what was read."""
    view = me.own_game(db, game_id)
    return player_page(
        request,
        "report.html",
        me,
        shown=view,
        may_answer=may_answer(view),
        unrecorded=differences_from_record(view),
        differences=differences_from_opponent(db, view),
        note_limit=NOTE_LIMIT,
    )


@router.post("/withdraw")
def withdraw(request: Request, db: Db, me: Me, game_id: int, form: Posted) -> Response:
    results.withdraw_report(db, me.actor, game_id, form.integer("revision"))
    return redirect(request, me.page)


@router.post("/confirm")
def confirm(request: Request, db: Db, me: Me, game_id: int, form: Posted) -> Response:
    results.confirm_result(db, me.actor, game_id, form.integer("revision"))
    return redirect(request, me.page)


@router.post("/dispute")
def dispute(request: Request, db: Db, me: Me, game_id: int, form: Posted) -> Response:
    results.dispute_result(db, me.actor, game_id, form.integer("revision"), form.text("note"))
    return redirect(request, me.page)
