"""What is pinned to the wall: pairings and standings."""

from typing import Literal

from app.render.pdf.document import Data, Document, Paper, batches
from app.rules.spelling import sort_key
from app.rules.swiss import Award
from app.rules.swiss.metrics import ranking_in_words
from app.rules.terms import Seat
from app.rules.words import day_in_words, halves, signed
from app.services.core.fixtures import fixture_list
from app.services.core.side_totals import side_totals
from app.services.core.state import EventState
from app.services.games.games import GameView, RoundView
from app.store.tables import Player

Order = Literal["both", "table", "name"]
_ROUNDS_SHOWN = 6
"""A longer event has no room for a column for each round."""
_TABLES_A_PART = 320
_ROWS_A_PART = 1000


def pairings_pdf(view: RoundView, paper: Paper, order: Order = "both") -> Document:
    tables, seats = [], []
    for game in view.games:
        a, b = game.players.values()
        table = str(game.game.table)
        tables.append({"table": table, "a": _seated(game, "a"), "b": _seated(game, "b")})
        seats += [(a.name, table, b.name), (b.name, table, a.name)]
    bye = view.state.players.get(view.round.bye_id or 0)
    no_game = "Bye" if view.state.bye_award(view.round) else "Sits out"
    if bye:
        seats.append((bye.name, no_game, ""))
    seats.sort(key=lambda seat: sort_key(seat[0]))
    by_table: list[Data] = [{"tables": some} for some in batches(tables, _TABLES_A_PART)]
    by_table[-1]["bye"] = person(bye) if bye else None
    by_name: list[Data] = [{"names": some} for some in batches(seats, _ROWS_A_PART)]
    parts = {"table": by_table, "name": by_name, "both": by_table + by_name}[order]
    if order == "both" and len(by_table) == 1:
        parts = [by_table[0] | by_name[0]]
    last_day = view.round.last_day and day_in_words(view.round.last_day)
    common: Data = {"tables": None, "bye": None, "names": None, "fixtures": []}
    parts = [common | {"no_game": no_game, "last_day": last_day} | part for part in parts]
    parts[-1]["fixtures"] = [
        (
            each.number,
            [(x.a.name, x.b.name) for x in each.games],
            each.sits_out and each.sits_out.name,
        )
        for each in fixture_list(view.state)[view.round.number :]
    ]
    return Document("pairings", view.state, paper, "Pairings", parts, view.round)


def standings_pdf(state: EventState, paper: Paper) -> Document:
    swiss = [round_.number for round_ in state.published if not round_.final]
    numbers = swiss if len(swiss) <= _ROUNDS_SHOWN else []
    champion = state.standings.champion
    rows = [
        {
            "rank": row.rank,
            "name": row.player.name,
            "club": row.player.club,
            "note": "Champion" if row.player.id == champion else "Dropped" * row.player.dropped,
            "rounds": [_outcome(row.rounds.get(number)) for number in numbers],
            "points": f"{'*' * bool(row.player.adjustment)}{row.points}",
            "wins": halves(row.half_wins),
            "record": f"{row.wins}–{row.draws}–{row.losses}",
            "opponents": f"{float(row.opponents_mean):.2f}",
            "margin": signed(row.margin),
        }
        for row in state.standings.rows
    ]
    data = {
        "rounds": numbers,
        "unfinished": len(state.unfinished),
        "final": state.settings.final,
        "ranking": ranking_in_words(state.settings.ranking),
        "by_wins": state.settings.by_wins,
        "clubs": [(str(club.rank), club.name, str(club.points)) for club in state.club_standings],
        "sides": side_totals(state),
        "adjustments": [
            f"{state.players[each.player_id].name}, {signed(each.points)}: {each.reason}"
            for each in state.adjustments
        ],
    }
    title = "Final standings" if champion else "Standings"
    round_ = None if champion else state.current_round
    parts = [data | {"rows": some} for some in batches(rows, _ROWS_A_PART)]
    return Document("standings", state, paper, title, parts, round_)


def person(player: Player) -> Data:
    return {"name": player.name, "club": player.club}


def _seated(view: GameView, seat: Seat) -> Data:
    """A side that came with the pairing is printed with it."""
    side = view.game.sides[seat].title() if view.game.declared else None
    return person(view.players[seat]) | {"side": side}


def _outcome(award: Award | None) -> str:
    return f"{award.outcome[0].upper()} {award.points}" if award else ""
