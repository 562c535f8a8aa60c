"""One person's events and games, as far as listed events show them."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TypeVar

from app.errors import NotFound
from app.rules.club.ratings import Rating, rating_until
from app.rules.statistics import Tally
from app.services.club.ledger import Appearance, Ledger
from app.services.club.records import EventRecord, Part, furthest_copies
from app.services.core.access import Actor

_MOST_POINTS = 24
"""On the chart of his rating."""
_TALLIES = {1.0: Tally(wins=1), 0.5: Tally(draws=1), 0.0: Tally(losses=1)}

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Played:
    event: EventRecord
    game_id: int
    day: date
    own: Part
    enemy: Part


@dataclass(frozen=True)
class Career:
    ledger: Ledger
    person: int
    name: str
    club: str | None
    appearances: list[Appearance]
    """Newest first, as are the games."""
    games: list[Played]

    @property
    def rating(self) -> Rating | None:
        return self.ledger.ratings.get(self.person)

    @property
    def record(self) -> Tally:
        return sum((_TALLIES[game.own.score] for game in self.games), Tally())

    @cached_property
    def history(self) -> list[tuple[date, Rating]]:
        """What his games until each day are worth, against opponents as they are rated now."""
        if self.rating is None:
            return []
        days = sorted({game.day for game in self.games})
        stride = -(-len(days) // _MOST_POINTS)
        *earlier, last = days[::-stride][::-1]
        ratings = self.ledger.ratings
        games = [
            (ratings[g.enemy.person].strength, g.own.score, g.day.toordinal()) for g in self.games
        ]
        return [
            *((day, rating_until(games, day.toordinal())) for day in earlier),
            (last, self.rating),
        ]

    @property
    def games_by_event(self) -> dict[int, list[Played]]:
        """Each event's in the order played."""
        found = defaultdict(list)
        for game in reversed(self.games):
            found[game.event.id].append(game)
        return dict(found)

    @property
    def by_side(self) -> list[tuple[str, Tally]]:
        return self._tallied(lambda game: game.own.side)

    @property
    def by_role(self) -> list[tuple[str, Tally]]:
        return self._tallied(lambda game: game.own.role)

    @property
    def by_battalion(self) -> list[tuple[str, Tally]]:
        return self._tallied(lambda game: game.own.battalion)

    @property
    def by_opponent(self) -> list[tuple[int, Tally]]:
        return self._tallied(lambda game: game.enemy.person)

    @cached_property
    def names(self) -> dict[int, str]:
        """Of his opponents."""
        met = {game.enemy.person for game in self.games}
        return {person: self.ledger.known_as(person).name for person in met}

    def _tallied(self, key: Callable[[Played], Key | None]) -> list[tuple[Key, Tally]]:
        """Most played first."""
        tallies: defaultdict[Key, Tally] = defaultdict(Tally)
        for game in self.games:
            if (found := key(game)) is not None:
                tallies[found] += _TALLIES[game.own.score]
        return sorted(tallies.items(), key=lambda each: -each[1].games)


def career_of(ledger: Ledger, actor: Actor, person: int) -> Career:
    """Somebody who has been only in unlisted events exists only for an organiser."""
    appearances = ledger.listed(person)[::-1]
    if not (appearances or (actor.organiser and person in ledger.appearances)):
        raise NotFound(f"There is no person {person}.")
    games = [
        Played(event, game.id, game.day, own, enemy)
        for event, _ in appearances
        for game in reversed(event.games)
        for own, enemy in ((game.a, game.b), (game.b, game.a))
        if own.person == person
    ]
    entry = ledger.known_as(person)
    shown = {*furthest_copies(event for event, _ in appearances), *(game.event for game in games)}
    appearances = [each for each in appearances if each[0] in shown]
    return Career(ledger, person, entry.name, entry.club, appearances, games)
