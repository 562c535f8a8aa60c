"""The player's own page, which always shows what is next."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.names import NOTE_LIMIT
from app.services.entries import absences, places
from app.services.games.games import GameView
from app.services.guidance.league import own_open_games
from app.services.guidance.player import player_now
from app.services.judging import calls
from app.services.prizes import votes
from app.services.prizes.winners import public_awards
from app.store.database import Database
from app.web.battle.screen import battle_screen
from app.web.kit import Posted, redirect
from app.web.kit.live import only_for_the_room
from app.web.kit.reveal import reveal_once, revealing
from app.web.player.link import Holder, Me, player_page
from app.web.room.common import rounds_of
from app.web.setup.briefing import briefing_page

router = APIRouter(prefix="/p/{token}")


@router.get("")
def home(request: Request, db: Db, me: Me, reveal: bool = False) -> Response:
    """When only the standings have changed, what they cannot change is left out."""
    if reveal:
        return reveal_once(request)
    state, whole = me.state, not only_for_the_room(request)
    open_games = (
        own_open_games(state, me.player) if state.settings.league and not me.game_in_play else []
    )
    has_step = not open_games and (whole or not me.game_in_play)
    now = player_now(db, me.actor, state, me.player, me.game_id) if has_step else None
    view = now.view if whole and now and now.playing else None
    briefing = briefing_page(view, asked=revealing(request)) if view else None
    screen = None
    if view and briefing:
        record = f"{me.home}/games/{view.game.id}/battle/record"
        screen = battle_screen(view, briefing.facts, record, asked=revealing(request))
    return player_page(
        request,
        "home.html",
        me,
        now=now,
        briefing_page=briefing,
        screen=screen,
        whole=whole,
        called=me.player.id in state.calls,
        row=state.rows_by_player.get(me.player.id),
        rounds=rounds_of(state, me.player),
        open_games=open_games,
        ballots=votes.ballots_of(state, me.player),
        prizes=[each.title for each in public_awards(state) if each.winner is me.player],
        finished=_finished(db, me),
        rounds_to_come=absences.rounds_to_come(state),
    )


@router.get("/games/{game_id}")
def game_page(request: Request, db: Db, me: Me, game_id: int, reveal: bool = False) -> Response:
    """One of a league's games. Once it is over, this is his home again."""
    me.own_game(db, game_id)
    return home(request, db, me, reveal)


@router.post("/sit-out/{number}")
def sit_out(request: Request, db: Db, me: Me, number: int, form: Posted) -> Response:
    away = form.switches_on("away")
    absences.sit_out(db, me.actor, me.slug, me.player.id, number, away=away)
    return redirect(request, me.home, f"You {'sit out' if away else 'play in'} round {number}.")


@router.post("/prizes/{prize_id}/vote")
def vote(request: Request, db: Db, me: Me, prize_id: int, form: Posted) -> Response:
    votes.vote(db, me.actor, me.slug, prize_id, form.integer("player_id"))
    return redirect(request, me.home, "Your vote is in.")


@router.get("/standings")
def standings(request: Request, me: Me) -> Response:
    return player_page(request, "standings.html", me)


@router.post("/check-in")
def check_in(request: Request, db: Db, me: Me) -> Response:
    places.check_in(db, me.actor, me.slug, me.player.id)
    return redirect(request, me.home, "You are checked in.")


@router.post("/drop")
def drop(request: Request, db: Db, me: Me) -> Response:
    places.drop_player(db, me.actor, me.slug, me.player.id)
    return redirect(request, me.home)


@router.get("/call")
def call_form(request: Request, me: Me) -> Response:
    return player_page(request, "call.html", me, note_limit=NOTE_LIMIT)


@router.post("/call")
def call_judge(request: Request, db: Db, me: Me, form: Posted) -> Response:
    calls.call_judge(db, me.actor, me.slug, me.player.id, form.text("note"))
    return redirect(request, me.home)


@router.post("/call/close")
def close_call(request: Request, db: Db, me: Me) -> Response:
    calls.close_call(db, me.actor, me.slug, me.player.id)
    return redirect(request, me.home)


def _finished(db: Database, me: Holder) -> GameView | None:
    """The league game that the address names, once it is over."""
    if me.game_id and me.state.settings.league and not me.game_in_play:
        return me.own_game(db, me.game_id)
    return None
