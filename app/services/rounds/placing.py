"""Which table each game of a round is on."""

from collections import defaultdict
from collections.abc import Sequence

from app.rules.swiss import Entrant, assign_tables
from app.services.core.state import EventState
from app.store.tables import Round


def place_games(state: EventState, number: int, games: Sequence[tuple[int, int]]) -> list[int]:
    """A table for each game, given top first."""
    if state.settings.league:
        return list(range(1, len(games) + 1))
    had: defaultdict[int, set[int]] = defaultdict(set)
    for earlier in range(1, number):
        for game in state.games[earlier]:
            had[game.a_id].add(game.table)
            had[game.b_id].add(game.table)
    fixed = {p.id: p.fixed_table for p in state.players.values() if p.fixed_table}
    return assign_tables(games, had, fixed)


def place_again(state: EventState, round_: Round, entrants: list[Entrant[int]]) -> None:
    place = {entrant.id: entrant.place for entrant in entrants}
    last = len(place) + 1
    games = sorted(
        state.games[round_.number],
        key=lambda game: min(place[game.a_id], place[game.b_id]) if game.b_id in place else last,
    )
    tables = place_games(state, round_.number, [(game.a_id, game.b_id) for game in games])
    for game, table in zip(games, tables, strict=True):
        game.table = table
