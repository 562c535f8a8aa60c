"""What the public pages are drawn from, on the server and in the static site alike."""

from typing import Any

from app.render.charts import Bar, points_by_round
from app.rules.spelling import sort_key
from app.services.core.state import EventState
from app.services.entries.army_lists import Lists
from app.store.tables import Player
from app.web.room.common import rounds_of, seating

PLAYERS_CHARTED = 16


def of_standings(state: EventState) -> dict[str, Any]:
    numbers = [each.number for each in state.published if not each.final]
    bars = [
        Bar(
            f"{row.rank}. {row.player.name}",
            [row.rounds[number].points if number in row.rounds else 0 for number in numbers],
            row.points,
        )
        for row in state.standings.rows[:PLAYERS_CHARTED]
    ]
    rounds = [(round_, seating(state, round_)) for round_ in state.published if state.champion]
    return {"chart": points_by_round(bars), "charted": len(bars), "rounds": rounds}


def of_players(state: EventState, lists: dict[int, Lists]) -> dict[str, Any]:
    entered = [*state.ranked, *filter(None, [state.stand_by])]
    return {"players": sorted(entered, key=lambda player: sort_key(player.name)), "lists": lists}


def of_player(state: EventState, player: Player, lists: dict[int, Lists]) -> dict[str, Any]:
    return {
        "player": player,
        "row": state.rows_by_player.get(player.id),
        "lists": lists.get(player.id, {}),
        "rounds": rounds_of(state, player),
    }
