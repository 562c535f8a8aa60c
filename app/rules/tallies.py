"""Counting results by side, role, allowance, battalion and upgrade.

An event's counts are packed as JSON, which is small to keep and quick to hand to another process.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from pydantic import TypeAdapter

from app.rules.army import Battalion
from app.rules.club.balance import Adjusted, Contest, Line, adjust
from app.rules.event import Result
from app.rules.scoring import MarkerScoring
from app.rules.statistics import Tally
from app.rules.table.roles import stance_for
from app.rules.terms import SEATS, Seat, other_seat

Group = Literal["sides", "roles", "allowances", "battalions", "upgrades"]

_LARGEST_GAP = 3
_WIN, _DRAW, _LOSS = Tally(wins=1), Tally(draws=1), Tally(losses=1)
_BATTALIONS = TypeAdapter(dict[Seat, Battalion])


@dataclass(frozen=True)
class Subject:
    """What a line is about. It stays the same subject when a later pack renames it."""

    group: Group
    id: str
    name: str = field(compare=False)
    detail: str = field(default="", compare=False)
    pack: str | None = None


Lines = dict[Group, list[tuple[Subject, Tally]]]
Origins = Mapping[str, Mapping[str, str]]
"""Each upgrade's division, by pack and upgrade."""


@dataclass(frozen=True)
class Batch:
    """Those of an event's games that were played with the same packs."""

    packs: frozenset[str]
    games: int
    packed: str
    contests: str
    """Each game, for the fit that allows for the players."""


def count_games(
    games: Iterable[tuple[str, str, int, int]],
    scoring: MarkerScoring,
    own_pack: str,
    origins: Origins,
) -> list[Batch]:
    """A game is its result and its battalions, both as JSON, and its two people.

    It belongs to its battalions' packs, or to the event's `own_pack` if both were typed in.
    """
    tallies: dict[frozenset[str], defaultdict[Subject, Tally]] = {}
    counted: Counter[frozenset[str]] = Counter()
    contests: defaultdict[frozenset[str], list[Contest]] = defaultdict(list)
    for stored, snapshots, *people in games:
        result = Result.model_validate_json(stored)
        if result.no_show:
            continue
        winner, battalions = _winner(result, scoring), _BATTALIONS.validate_json(snapshots)
        packs = frozenset([b.pack_id for b in battalions.values() if b.pack_id] or [own_pack])
        counted[packs] += 1
        contests[packs].append(_contest(battalions, people, winner))
        lines = tallies.setdefault(packs, defaultdict(Tally))
        for seat in SEATS:
            outcome = _DRAW if winner is None else _WIN if winner == seat else _LOSS
            for subject in set(_subjects(battalions[seat], battalions[other_seat(seat)], origins)):
                lines[subject] += outcome
    return [
        Batch(packs, counted[packs], _packed(lines), json.dumps(contests[packs]))
        for packs, lines in tallies.items()
    ]


def _contest(
    battalions: Mapping[Seat, Battalion], people: list[int], winner: Seat | None
) -> Contest:
    """A side's typed-in battalions are fitted as one."""
    axis: Seat = "a" if battalions["a"].side == "axis" else "b"
    own, enemy = battalions[axis], battalions[other_seat(axis)]
    first, second = people if axis == "a" else people[::-1]
    one, other = (("battalions", b.base_id or b.side, b.pack_id) for b in (own, enemy))
    attacking = (own.aggression > enemy.aggression) - (own.aggression < enemy.aggression)
    return Contest(first, second, one, other, attacking, 0.5 if winner is None else winner == axis)


def adjust_for_players(batches: Iterable[Batch]) -> dict[Line, Adjusted]:
    games = [
        Contest(first, second, tuple(one), tuple(other), attacking, score)
        for batch in batches
        for first, second, one, other, attacking, score in json.loads(batch.contests)
    ]
    return adjust(games)


def _packed(lines: Mapping[Subject, Tally]) -> str:
    rows = [
        (s.group, s.id, s.name, s.detail, s.pack, t.wins, t.draws, t.losses)
        for s, t in lines.items()
    ]
    return json.dumps(rows)


def add_up(batches: Iterable[Batch], pack: str | None = None) -> Lines:
    """The counts together, with only `pack`'s battalions and upgrades if it is given.

    A subject is named as in the first batch that has it.
    """
    totals: defaultdict[Subject, Tally] = defaultdict(Tally)
    for batch in batches:
        for *fields, wins, draws, losses in json.loads(batch.packed):
            subject = Subject(*fields)
            if pack is None or subject.pack in (None, pack):
                totals[subject] += Tally(wins, draws, losses)
    ordered = sorted(totals.items(), key=_place)
    return {g: [line for line in ordered if line[0].group == g] for g in get_args(Group)}


def _place(line: tuple[Subject, Tally]) -> tuple[float, float, str]:
    """Best score first. Those with too few games follow, so that luck never heads a list."""
    subject, tally = line
    if subject.group not in ("battalions", "upgrades"):
        return 0, 0, subject.id
    if tally.verdict == "too_few":
        return 1, -tally.games, subject.name
    return 0, -tally.score, subject.name


def _winner(result: Result, scoring: MarkerScoring) -> Seat | None:
    if result.conceded:
        return other_seat(result.conceded)
    points = result.table_points(scoring)
    return points.winner if points else None


def _subjects(own: Battalion, enemy: Battalion, origins: Origins) -> Iterator[Subject]:
    """A meeting engagement has no role: its two Attackers would always average one half."""
    yield Subject("sides", own.side, own.side.title())
    if (role := stance_for(own.aggression, enemy.aggression)) != "meeting":
        yield Subject("roles", role, role.title())
    if own.base_id is None:
        return
    if not enemy.custom and (gap := min(own.allowance - enemy.allowance, _LARGEST_GAP)) > 0:
        size = f"{gap} or more" if gap == _LARGEST_GAP else gap
        yield Subject("allowances", str(gap), f"Allowance larger by {size}")
    origin = _joined(own.nation, own.division)
    yield Subject("battalions", own.base_id, own.name, origin, own.pack_id)
    divisions = origins.get(own.pack_id or "", {})
    for upgrade in own.upgrades:
        origin = _joined(own.nation, divisions.get(upgrade.id))
        yield Subject("upgrades", upgrade.id, upgrade.name, origin, own.pack_id)


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
