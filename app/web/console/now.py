"""The page that a judge keeps open: the next step, the queue, the clock and the tables."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db, OwnReach
from app.rules.addresses import is_loopback
from app.rules.event.schedule import plan_days
from app.services.entries.players import NewPlayer
from app.services.events import formats
from app.services.games import clock
from app.services.games.clock import ClockCommand
from app.services.games.turns import table_turns
from app.services.guidance.league import all_open_games
from app.services.hall.prints import outdated_prints
from app.services.judging import announcements, calls
from app.services.judging.announcements import NewAnnouncement
from app.services.prizes.votes import open_votes
from app.services.rounds import finals
from app.store.tables import utc_now
from app.web.console.desk import PREFIX, AtDesk, console_page, to_do_page
from app.web.kit import Posted, redirect
from app.web.kit.bounds import bounds_of

router = APIRouter(prefix=PREFIX)


@router.get("")
def now(request: Request, db: Db, desk: AtDesk, reach: OwnReach) -> Response:
    settings = desk.state.settings
    days = plan_days(settings, settings.starts_at or utc_now())
    return to_do_page(
        request,
        db,
        "console/now.html",
        desk,
        days=days,
        bounds=bounds_of(NewAnnouncement, NewPlayer),
        prizes_wait=settings.hold_prizes or bool(open_votes(desk.state)),
        evening=formats.evening_of(desk.state),
        open_games=all_open_games(desk.state) if settings.league else [],
        loopback=is_loopback(reach.address(request.base_url)),
        prints=outdated_prints(db, desk.actor, desk.state, reach.url),
        turns=table_turns(db, desk.state),
    )


@router.post("/rounds/{number}/clock")
def set_clock(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    clock.set_clock(db, desk.actor, desk.slug, number, form.parse(ClockCommand).action, form.seen)
    return redirect(request)


@router.post("/players/{player_id}/call/close")
def close_call(request: Request, db: Db, desk: AtDesk, player_id: int, form: Posted) -> Response:
    calls.close_call(db, desk.actor, desk.slug, player_id, form.seen)
    return redirect(request)


@router.post("/announcements")
def announce(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    announcements.announce(db, desk.actor, desk.slug, form.parse(NewAnnouncement))
    return redirect(request, None, "It is on the projector and on every phone.")


@router.post("/announcements/{announcement_id}/remove")
def take_down(request: Request, db: Db, desk: AtDesk, announcement_id: int) -> Response:
    announcements.take_down(db, desk.actor, desk.slug, announcement_id)
    return redirect(request)


@router.post("/evening")
def fit_to_evening(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    formats.fit_to_evening(db, desk.actor, desk.slug, round_robin="round_robin" in form)
    return redirect(request, None, "The games now fit the evening.")


@router.post("/final/stands")
def let_final_stand(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    finals.let_final_stand(db, desk.actor, desk.slug, form.seen)
    return redirect(request, None, "The final stands.")


@router.get("/standings")
def standings(request: Request, desk: AtDesk) -> Response:
    return console_page(request, "console/standings.html", desk)
