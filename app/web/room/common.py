"""What the public pages share. They show nobody a secret, signed in or not."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Depends, Request, Response

from app.api.deps import Db
from app.rules.event import GAME_NAMES
from app.rules.spelling import sort_key
from app.rules.swiss.metrics import ranking_in_words
from app.services.core.access import PUBLIC
from app.services.core.fixtures import cross_table, fixture_list
from app.services.core.reading import read_event
from app.services.core.side_totals import muster, side_totals
from app.services.core.state import EventState
from app.services.games.clock import clock_state, seconds_left, seconds_left_in_room
from app.services.prizes.winners import games_without_sides, public_awards
from app.store.tables import Game, Player, Round
from app.web.kit import page
from app.web.kit.live import following
from app.web.summary.page import SummaryPage


def _public_state(db: Db, slug: str) -> EventState:
    return read_event(db, PUBLIC, slug)


PublicEvent = Annotated[EventState, Depends(_public_state)]


@dataclass(frozen=True)
class Seated:
    """One player's place in a round. With the bye he has no game."""

    player: Player
    game: Game | None = None
    opponent: Player | None = None


def seating(state: EventState, round_: Round) -> dict[int, Seated]:
    """By player id."""
    seated = [Seated(state.players[round_.bye_id])] if round_.bye_id else []
    for game in state.games[round_.number]:
        a, b = state.seats(game).values()
        seated += [Seated(a, game, b), Seated(b, game, a)]
    return {each.player.id: each for each in seated}


def rounds_of(state: EventState, player: Player) -> list[tuple[Round, dict[int, Seated]]]:
    """Each published round with its seating, as far as it concerns this player."""
    rounds = []
    for round_ in state.published:
        own = {player.id: Seated(player)} if round_.bye_id == player.id else {}
        if game := state.games_by_player[round_.number].get(player.id):
            opponent = state.players[game.b_id if game.a_id == player.id else game.a_id]
            own = {player.id: Seated(player, game, opponent)}
        rounds.append((round_, own))
    return rounds


def by_name(state: EventState, round_: Round) -> list[Seated]:
    return sorted(seating(state, round_).values(), key=lambda each: sort_key(each.player.name))


def event_page(
    request: Request,
    template: str,
    state: EventState,
    *,
    follows: str = "",
    changes_in: float | None = None,
    summary: SummaryPage | None = None,
    **context: Any,
) -> Response:
    """It follows the public's stream, or else the one under the address `follows`.

    A page that shows what no stream tells of gives the seconds until it should be fetched again.
    One that shows a `summary` follows that game's marks too.
    """
    shared = event_context(state)
    live = following(follows or shared["home"], state, (game for _, game in state.unfinished))
    live = summary.followed_by(live) if summary else live
    live = replace(live, changes_in=changes_in or live.changes_in)
    return page(request, template, live=live, summary=summary, **shared, **context)


def event_context(state: EventState) -> dict[str, Any]:
    return {
        "state": state,
        "event": state.event,
        "settings": state.settings,
        "home": f"/e/{state.event.slug}",
        "game_name": GAME_NAMES[state.settings.game],
        "by_name": by_name,
        "fixture_list": fixture_list,
        "cross_table": cross_table,
        "muster": muster,
        "public_awards": public_awards,
        "games_without_sides": games_without_sides,
        "side_totals": side_totals,
        "ranking_in_words": ranking_in_words,
        "clock_state": clock_state,
        "seconds_left": seconds_left,
        "seconds_left_in_room": seconds_left_in_room,
    }
