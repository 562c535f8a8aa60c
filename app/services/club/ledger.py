"""Every event's record together, by person, with the ratings that follow. Nothing is stored."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

from app.rules.club.naming import naming_entry
from app.rules.club.ratings import Rating, fit_ratings
from app.rules.spelling import sort_key
from app.services.club.records import EntryRecord, EventRecord, event_records
from app.services.core.apart import Apart, here
from app.store.database import Database

_editions = count()

Appearance = tuple[EventRecord, EntryRecord]


@dataclass(frozen=True)
class Rated:
    person: int
    name: str
    club: str | None
    rating: Rating


@dataclass(frozen=True, eq=False)
class Ledger:
    events: dict[int, EventRecord]
    """Oldest first."""
    appearances: dict[int, list[Appearance]]
    """By person, oldest first, and in unlisted events too."""
    ratings: dict[int, Rating]
    edition: int = field(default_factory=lambda: next(_editions))
    """Tells it from every other that this process has made."""
    seasons: dict[Hashable, Any] = field(default_factory=dict)
    """The tables that have been worked out from it."""

    def listed(self, person: int) -> list[Appearance]:
        return [each for each in self.appearances.get(person, ()) if each[0].listed]

    def known_as(self, person: int) -> EntryRecord:
        """His latest own entry, in a listed event if he has been in one."""
        appearances = self.listed(person) or self.appearances[person]
        return naming_entry(entry for _, entry in reversed(appearances))

    @cached_property
    def rated(self) -> list[Rated]:
        """Best first, with the provisional after all the others."""
        known = ((person, self.known_as(person), own) for person, own in self.ratings.items())
        rows = [Rated(person, entry.name, entry.club, own) for person, entry, own in known]
        return sorted(
            rows, key=lambda r: (r.rating.provisional, -round(r.rating.rating, 3), sort_key(r.name))
        )


def read_ledger(db: Database, apart: Apart = here) -> Ledger:
    events = event_records(db)
    appearances: defaultdict[int, list[Appearance]] = defaultdict(list)
    for event in events:
        for entry in event.entries:
            appearances[entry.person].append((event, entry))
    games = [
        (game.a.person, game.b.person, game.a.score, game.day.toordinal())
        for event in events
        if event.listed
        for game in event.games
    ]
    ratings = apart(fit_ratings, games) if games else {}
    return Ledger({event.id: event for event in events}, dict(appearances), ratings)
