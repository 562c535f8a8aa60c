"""Club standings (P13)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from app.rules.spelling import sort_key
from app.rules.swiss.entrants import club_key
from app.rules.swiss.ranking import Standing, shared_ranks

COUNTED = 3


@dataclass(frozen=True)
class ClubStanding:
    rank: int
    """Clubs that are level share it."""
    name: str
    points: int
    counted: list[Standing]


def club_standings(rows: Iterable[Standing]) -> list[ClubStanding]:
    """Of the clubs that have three players. Empty unless there are two of them."""
    members: defaultdict[str, list[Standing]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: -row.points):
        members[club_key(row.player.club)].append(row)
    teams = [own[:COUNTED] for club, own in members.items() if club and len(own) >= COUNTED]
    totals = [(sum(row.points for row in team), team[0].player.club or "", team) for team in teams]
    totals.sort(key=lambda each: (-each[0], sort_key(each[1])))
    if len(totals) < 2:
        return []
    ranks = shared_ranks([points for points, _, _ in totals])
    return [
        ClubStanding(rank, name, points, team)
        for rank, (points, name, team) in zip(ranks, totals, strict=True)
    ]
