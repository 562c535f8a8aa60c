"""An event's standings, pairings, results, rosters and players, as tables for a spreadsheet."""

from collections.abc import Iterator, Mapping

from app.render.spreadsheet import Table, Value
from app.rules.army import Battalion, Company
from app.rules.army.fields import count_stands
from app.rules.swiss import Award
from app.rules.terms import Seat
from app.services.core.fixtures import fixture_list
from app.services.core.records import winning_seat
from app.services.core.side_totals import side_totals
from app.services.core.state import EventState
from app.services.entries.army_lists import Lists
from app.services.entries.desk import questions_of
from app.services.reports.sheets import SheetFacts
from app.store.tables import Game, Player, Round

_HOW = {"played": "Played", "conceded": "Conceded", "walkover": "No-show", "no_show": "No-show"}


def event_sheet(facts: SheetFacts) -> Table:
    """A draft round is in nobody's copy, since files get passed on."""
    if facts.name == "rosters":
        return _rosters(facts.state, facts.lists)
    if facts.name == "players":
        return _players(facts.state, contacts=facts.contacts)
    tables = {
        "standings": _standings,
        "pairings": _pairings,
        "results": _results,
        "clubs": _clubs,
        "sides": _sides,
    }
    return tables[facts.name](facts.state)


def _table(name: str, header: str, rows: Iterator[list[Value]]) -> Table:
    return Table(name, header.split(", "), list(rows))


def _standings(state: EventState) -> Table:
    header = (
        "Rank, Name, Club, Points, Wins, Draws, Losses, Opponents' mean, Margin, Adjustment, Status"
    )

    def rows() -> Iterator[list[Value]]:
        for row in state.standings.rows:
            player = row.player
            record = [row.points, row.wins, row.draws, row.losses]
            mean = round(float(row.opponents_mean), 2)
            tie_breaks = [int(mean) if mean.is_integer() else mean, row.margin]
            status = "Dropped" if player.dropped else None
            status = "Champion" if player.id == state.standings.champion else status
            yield [
                row.rank,
                player.name,
                player.club,
                *record,
                *tie_breaks,
                player.adjustment,
                status,
            ]

    return _table("Standings", header, rows())


def _clubs(state: EventState) -> Table:
    def rows() -> Iterator[list[Value]]:
        for club in state.club_standings:
            yield [club.rank, club.name, club.points, *(row.player.name for row in club.counted)]

    return _table("Clubs", "Rank, Club, Points, Best, Second, Third", rows())


def _sides(state: EventState) -> Table:
    totals = (side_totals(state) or {}).items()
    return Table("Sides", ["Side", "Points"], [[side.title(), points] for side, points in totals])


def _round(round_: Round) -> Value:
    return "Final" if round_.final else round_.number


def _side(game: Game, seat: Seat) -> str | None:
    return game.sides[seat].title() if game.sides else None


def _pairings(state: EventState) -> Table:
    header = f"Round, {state.settings.place}, Player A, Club A, Side A, Player B, Club B, Side B"
    league = state.settings.league

    def rows() -> Iterator[list[Value]]:
        for round_ in state.published:
            for game in state.games[round_.number]:
                row: list[Value] = [_round(round_), game.table]
                for seat, player in state.seats(game).items():
                    row += [player.name, player.club, _side(game, seat)]
                yield [*row, str(game.last_day)] if league else row
            if bye := state.players.get(round_.bye_id or 0):
                how = "Bye" if state.bye_award(round_) else "Sits out"
                yield [_round(round_), how, bye.name, bye.club, *[None] * (4 + league)]
        for to_come in fixture_list(state.without_draft)[len(state.published) :]:
            for each in to_come.games:
                seats: list[Value] = [each.a.name, each.a.club, None, each.b.name, each.b.club]
                yield [to_come.number, None, *seats, *[None] * (1 + league)]

    return _table("Pairings", header + ", Last day" * league, rows())


def _results(state: EventState) -> Table:
    """Final results only, with the points that count in the standings."""
    header = f"Round, {state.settings.place}, Player A, Points A, Player B, Points B, Winner, How"

    def rows() -> Iterator[list[Value]]:
        for round_ in state.published:
            for game in state.games[round_.number]:
                if awards := state.awards(round_, game):
                    yield [_round(round_), game.table, *_result(state.seats(game), awards)]
            if (bye := state.players.get(round_.bye_id or 0)) and (won := state.bye_award(round_)):
                yield [_round(round_), None, bye.name, won.points, None, None, bye.name, "Bye"]

    return _table("Results", header, rows())


def _result(players: Mapping[Seat, Player], awards: dict[Seat, Award]) -> list[Value]:
    a, b = awards["a"], awards["b"]
    winner = players[seat].name if (seat := winning_seat(awards)) else None
    how = "Draw" if a.outcome == "draw" else _HOW[a.kind]
    return [players["a"].name, a.points, players["b"].name, b.points, winner, how]


def _rosters(state: EventState, lists: Mapping[int, Lists]) -> Table:
    """A row for each company."""
    header = (
        "Player, Club, Side, Nation, Battalion, Aggression, "
        "Company, Stands, Break point, Quality, Morale, Made up of, Upgrades"
    )

    def rows() -> Iterator[list[Value]]:
        for player in state.by_name:
            for side, registered in lists.get(player.id, {}).items():
                battalion = registered.battalion
                owner: list[Value] = [player.name, player.club, side.title()]
                owner += [battalion.nation, battalion.name, battalion.aggression]
                yield from ([*owner, *_company(battalion, each)] for each in battalion.companies)

    return _table("Rosters", header, rows())


def _company(battalion: Battalion, company: Company) -> list[Value]:
    stands = count_stands(filter(None, company.stand_names))
    # An upgrade with no stands of its own is listed with the headquarters.
    upgrades = [
        upgrade.name
        for upgrade in battalion.upgrades
        if upgrade.joins == company.id or (upgrade.joins is None and company.hq)
    ]
    strength: list[Value] = [company.name, company.stands, company.break_point]
    return [
        *strength,
        company.quality.title(),
        company.morale,
        "; ".join(stands),
        "; ".join(upgrades),
    ]


def _players(state: EventState, *, contacts: bool) -> Table:
    pays = bool(state.settings.fee) or any(player.paid for player in state.players.values())
    questions = questions_of(state)

    def rows() -> Iterator[list[Value]]:
        for player in state.by_name:
            row: list[Value] = [player.name, player.club, player.status.title()]
            row += [player.side.title()] if state.settings.declared else []
            private = [player.contact, *(["Yes" if player.paid else "No"] if pays else [])]
            private += [player.answers.get(question) for question in questions]
            yield [*row, *private] if contacts else row

    header = ["Name", "Club", "Status", *["Side"] * state.settings.declared]
    header += ["Contact", *["Paid"] * pays, *questions] if contacts else []
    return Table("Players", header, list(rows()))
