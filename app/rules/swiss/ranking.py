"""Standings: a pure function of the results, so a correction needs no repair."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import blake2b
from math import lcm

from app.rules.swiss.awards import Award, bye_value, game_awards
from app.rules.swiss.entrants import Entrant
from app.rules.swiss.metrics import METRICS, Metric, Ranking
from app.rules.swiss.records import GameRecord, PlayerRecord, RoundRecord


@dataclass(slots=True)
class Standing:
    """One player's line in the standings."""

    player: PlayerRecord
    lot: int
    """The last tie-break: the lower number is placed higher."""
    points: int
    rank: int = 0
    place: int = 0
    """The rank before the final is counted."""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    opponents_mean: Fraction = Fraction(0)
    margin: int = 0
    byes: int = 0
    """Byes, walkovers and games against the stand-by, which are all alike to P2."""
    opponents: list[int] = field(default_factory=list)
    """Ranked players met, once for each game."""
    rounds: dict[int, Award] = field(default_factory=dict)
    """By round number. The final, and rounds missed or unfinished, are left out."""
    awaited: dict[int, int] = field(default_factory=dict)
    """The opponent of each unfinished game, with its round. They have met for P2 (L2)."""

    @property
    def half_wins(self) -> int:
        return 2 * self.wins + self.draws

    @property
    def win_score(self) -> Fraction:
        """Wins, with a draw as half."""
        return Fraction(self.half_wins, 2)

    def entrant(self, ranking: Ranking = "points") -> Entrant[int]:
        player = self.player
        met_in = {
            award.opponent: number
            for number, award in self.rounds.items()
            if award.met and award.opponent is not None
        }
        return Entrant(
            id=player.id,
            points=self.half_wins if ranking == "wins" else self.points,
            opponents=(*self.opponents, *self.awaited),
            byes=self.byes,
            club=player.club,
            place=self.place,
            name=player.name,
            met_in=met_in | self.awaited,
            side=player.side,
            by_wins=ranking == "wins",
        )


@dataclass(frozen=True)
class Standings:
    rows: Sequence[Standing]
    champion: int | None
    finalists: tuple[int, int] | None
    """Who belongs in the final as things stand (P6), whoever has been paired in it."""
    bye_values: Mapping[int, int]
    """What a bye is worth, by round number."""
    ranking: Ranking = "points"

    def entrants(self) -> list[Entrant[int]]:
        """The input of the next pairing: everyone who has not dropped."""
        return [row.entrant(self.ranking) for row in self.rows if not row.player.dropped]


def standings(
    players: Iterable[PlayerRecord],
    rounds: Iterable[RoundRecord],
    *,
    seed: int | str,
    planned_rounds: int = 3,
    final: bool = True,
    bye_points: int | None = None,
    ranking: Ranking = "points",
) -> Standings:
    """Rank the players by P1, P5 and P10, and find the finalists and the champion by P6."""
    rows = {each.id: Standing(each, _lot(seed, each), each.adjustment) for each in players}
    in_order = sorted(rounds, key=lambda round_: round_.number)
    swiss = [round_ for round_ in in_order if not round_.final]
    bye_values = {round_.number: bye_value(round_, bye_points) for round_ in swiss}
    for round_ in swiss:
        _count_round(rows, round_, bye_values[round_.number])

    ranked = _ranked(rows, METRICS[ranking])
    present = [row.player.id for row in ranked if not row.player.dropped]
    finalists = (present[0], present[1]) if len(present) > 1 else None

    champion = None
    if decider := next((game for each in in_order if each.final for game in each.games), None):
        if podium := _podium(decider, rows, places_settled=_all_played(swiss, len(swiss))):
            ranked = podium + [row for row in ranked if row.player.id not in (decider.a, decider.b)]
            champion = podium[0].player.id
    elif ranked and _all_played(swiss, planned_rounds) and not final:
        champion = ranked[0].player.id
    for rank, row in enumerate(ranked, 1):
        row.rank = rank
    return Standings(ranked, champion, finalists, bye_values, ranking)


def shared_ranks(totals: Sequence[int]) -> list[int]:
    """For totals in falling order. Level ones share a rank, and the next is skipped."""
    first: dict[int, int] = {}
    return [first.setdefault(total, place) for place, total in enumerate(totals, 1)]


def _lot(seed: int | str, player: PlayerRecord) -> int:
    """Drawn for each player alone, so that a late entry reshuffles nobody."""
    key = player.id if player.lot_key is None else player.lot_key
    return int.from_bytes(blake2b(f"{seed}/{key}".encode(), digest_size=6).digest())


def _count_round(rows: dict[int, Standing], round_: RoundRecord, bye: int) -> None:
    if round_.bye is not None and round_.bye in rows:
        _count(rows[round_.bye], round_.number, Award(bye, "win", "bye"), as_bye=True)
    for game in round_.games:
        if not (awards := game_awards(game, bye)):
            _await(rows, game, round_.number)
            continue
        for seat, player, award in (("a", game.a, awards[0]), ("b", game.b, awards[1])):
            if seat == game.stand_by or player not in rows:
                continue
            as_bye = award.kind == "walkover" or game.stand_by is not None
            _count(rows[player], round_.number, award, as_bye=as_bye)
            if award.met and not as_bye and award.opponent in rows:
                rows[player].opponents.append(award.opponent)


def _await(rows: dict[int, Standing], game: GameRecord, number: int) -> None:
    for player, other in ((game.a, game.b), (game.b, game.a)):
        if player in rows and game.stand_by:
            rows[player].byes += 1
        elif player in rows:
            rows[player].awaited[other] = number


def _count(row: Standing, number: int, award: Award, *, as_bye: bool) -> None:
    row.rounds[number] = award
    row.points += award.points
    row.margin += award.margin
    row.wins += award.outcome == "win"
    row.draws += award.outcome == "draw"
    row.losses += award.outcome == "loss"
    row.byes += as_bye


def _ranked(rows: dict[int, Standing], metrics: Sequence[Metric]) -> list[Standing]:
    for row in rows.values():
        if row.opponents:
            total = sum(rows[opponent].points for opponent in row.opponents)
            row.opponents_mean = Fraction(total, len(row.opponents))
    # Over one denominator the figures compare as integers: as exact as fractions, and quicker.
    denominator = lcm(*{row.opponents_mean.denominator for row in rows.values()})

    def merit(row: Standing) -> tuple[int, ...]:
        figures = [metric.of(row) for metric in metrics]
        whole = (each.numerator * denominator // each.denominator for each in figures)
        return *whole, -row.lot, -row.player.id

    ranked = sorted(rows.values(), key=merit, reverse=True)
    for place, row in enumerate(ranked, 1):
        row.place = place
    return ranked


def _podium(game: GameRecord, rows: dict[int, Standing], *, places_settled: bool) -> list[Standing]:
    """The champion and the runner-up, or nobody yet.

    A final that nobody won goes by place, so it waits for any earlier game that is back in play.
    """
    if not (awards := game_awards(game, bye=0)):
        return []
    won = {game.a: awards[0].outcome == "win", game.b: awards[1].outcome == "win"}
    if not (places_settled or any(won.values())):
        return []
    finalists = [rows[player] for player in won if player in rows]
    return sorted(finalists, key=lambda row: (not won[row.player.id], row.place))


def _all_played(rounds: list[RoundRecord], planned: int) -> bool:
    return len(rounds) >= planned and all(game.finished for each in rounds for game in each.games)
