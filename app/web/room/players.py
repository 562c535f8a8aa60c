"""Who is playing, with what, and how each game went."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.services.core.access import PUBLIC
from app.services.entries.army_lists import read_lists
from app.services.games.games import view_game
from app.services.games.summaries import summary_of
from app.web.room.common import PublicEvent, event_page
from app.web.room.contents import of_player, of_players
from app.web.setup.briefing import briefing_page
from app.web.summary.page import SummaryPage

router = APIRouter()


@router.get("/e/{slug}/players")
def players(request: Request, db: Db, state: PublicEvent) -> Response:
    lists = read_lists(db, PUBLIC, state.event.slug)
    return event_page(request, "room/players.html", state, **of_players(state, lists))


@router.get("/e/{slug}/players/{player_id}")
def player(request: Request, db: Db, state: PublicEvent, player_id: int) -> Response:
    shown = state.player(player_id)
    lists = read_lists(db, PUBLIC, state.event.slug, player_id)
    return event_page(request, "room/player.html", state, **of_player(state, shown, lists))


@router.get("/games/{game_id}")
def game(request: Request, db: Db, game_id: int) -> Response:
    shown = view_game(db, PUBLIC, game_id)
    return event_page(
        request,
        "room/game.html",
        shown.state,
        shown=shown,
        summary=SummaryPage(summary_of(shown), f"/games/{game_id}"),
        briefing=briefing_page(shown),
        tab=f"/e/{shown.state.event.slug}/rounds",
    )
