"""A league at the desk: last days, a game's own clock, and rounds sat out."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from app.api.deps import Db
from app.rules.event.league import LastDay
from app.rules.words import day_in_words
from app.services.entries import absences
from app.services.games import clock
from app.services.rounds import last_days
from app.web.console.desk import PREFIX, AtDesk
from app.web.console.games import OwnGame
from app.web.kit import Posted, redirect

router = APIRouter(prefix=PREFIX)


class _Day(BaseModel):
    last_day: LastDay


@router.post("/rounds/{number}/last-day")
def move_round(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    day = form.parse(_Day).last_day
    last_days.move_round(db, desk.actor, desk.slug, number, day, form.seen)
    return redirect(request, None, f"The round's last day is {day_in_words(day)}.")


@router.post("/games/{game_id}/last-day")
def move_game(request: Request, db: Db, view: OwnGame, form: Posted) -> Response:
    day = form.parse(_Day).last_day
    last_days.move_game(db, view.actor, view.game.id, day, form.seen)
    return redirect(request, None, f"They have until {day_in_words(day)}.")


@router.post("/games/{game_id}/clock")
def set_clock(request: Request, db: Db, view: OwnGame, form: Posted) -> Response:
    action = form.parse(clock.ClockCommand).action
    clock.set_game_clock(db, view.actor, view.game.id, action, form.seen)
    return redirect(request, None, "The game's clock is changed.")


@router.post("/players/{player_id}/sit-out/{number}")
def sit_out(
    request: Request, db: Db, desk: AtDesk, player_id: int, number: int, form: Posted
) -> Response:
    away = form.switches_on("away")
    absences.sit_out(db, desk.actor, desk.slug, player_id, number, away=away)
    name = desk.state.player(player_id).name
    return redirect(request, None, f"{name} {'sits out' if away else 'plays in'} round {number}.")
