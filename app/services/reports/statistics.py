"""Results by side, role, allowance, battalion and upgrade, across events."""

from dataclasses import dataclass, replace
from threading import Lock
from weakref import WeakKeyDictionary

from cachetools import LRUCache
from sqlalchemy import Text, cast, func
from sqlmodel import col, select

from app.rules.army import Pack
from app.rules.club.balance import Adjusted, Line
from app.rules.event import GameStatus
from app.rules.tallies import Batch, Lines, Subject, add_up, adjust_for_players, count_games
from app.rules.terms import SIDES
from app.services.core.apart import Apart, here
from app.services.core.copies import repeated_games
from app.services.core.lookup import find_event, settings_of
from app.services.packs.packs import find_version, list_versions, pack_of
from app.store.database import Database
from app.store.tables import Event, Game, Round, Scenario, Tie

_KEPT_BYTES = 48 * 2**20
"""Some thousands of events."""


@dataclass(frozen=True)
class CountedEvent:
    slug: str
    name: str
    batches: list[Batch]

    def played_with(self, pack: str | None) -> list[Batch]:
        return [batch for batch in self.batches if pack is None or pack in batch.packs]


@dataclass(frozen=True)
class Statistics:
    lines: Lines
    games: int
    counted: list[CountedEvent]
    available: list[CountedEvent]
    """Every event that has a game to count, whatever was asked for. Newest first."""
    adjusted: dict[Line, Adjusted]

    def adjusted_for(self, subject: Subject) -> Adjusted | None:
        """Between equally good players. Only sides, roles and battalions have it."""
        return self.adjusted.get((subject.group, subject.id, subject.pack))

    @property
    def packs(self) -> set[str]:
        """Every pack that a game was played with. An imported event's may not be stored here."""
        return {pack for event in self.available for batch in event.batches for pack in batch.packs}


@dataclass(frozen=True)
class _Counts:
    revision: int
    batches: list[Batch]

    def size(self) -> int:
        return 1 + sum(len(batch.packed) + len(batch.contests) for batch in self.batches)


_cache: WeakKeyDictionary[Database, LRUCache[tuple[int, frozenset[int]], _Counts]] = (
    WeakKeyDictionary()
)
_cache_lock = Lock()


def statistics_version(db: Database, slug: str | None) -> tuple[int, ...]:
    """It differs after any event is made, changed or deleted. An unknown event is refused."""
    with db.read() as session:
        if slug is not None:
            find_event(session, slug)
        summary = select(func.count(), func.max(Event.id), func.sum(Event.revision))
        return tuple(session.exec(summary.where(~col(Event.friendly))).one())


def read_statistics(
    db: Database, pack: str | None = None, slug: str | None = None, apart: Apart = here
) -> Statistics:
    """Public: a game counts only once it is final, and by then its lists are shown to all."""
    with db.read() as session:
        query = select(Event.id, Event.revision, Event.slug, Event.name).where(~col(Event.friendly))
        events = session.connection().execute(query.order_by(-col(Event.id))).all()
        repeated = repeated_games(session) if slug is None else {}
    available = [
        CountedEvent(row.slug, row.name, batches)
        for row in events
        if (batches := _counts(db, row.id, row.revision, apart).batches)
    ]
    with_pack = [event for event in available if event.played_with(pack)]
    if pack is not None and not with_pack:
        with db.read() as session:
            find_version(session, pack)
    once = {
        row.slug: _counts(db, row.id, row.revision, apart, repeated[row.id]).batches
        for row in events
        if row.id in repeated
    }
    asked = (event for event in with_pack if slug in (None, event.slug))
    counted = [replace(event, batches=once.get(event.slug, event.batches)) for event in asked]
    counted = [event for event in counted if event.played_with(pack)]
    batches = [batch for event in counted for batch in event.played_with(pack)]
    lines = apart(add_up, batches, pack) if batches else add_up([])
    adjusted = apart(adjust_for_players, batches) if batches else {}
    return Statistics(lines, sum(batch.games for batch in batches), counted, available, adjusted)


def _counts(
    db: Database, event_id: int, revision: int, apart: Apart, but: frozenset[int] = frozenset()
) -> _Counts:
    """An event's games are read again only when it has changed."""
    with _cache_lock:
        if db not in _cache:
            _cache[db] = LRUCache(_KEPT_BYTES, getsizeof=_Counts.size)
        counts = _cache[db].get((event_id, but))
    if counts is None or counts.revision != revision:
        counts = _Counts(revision, _count(db, event_id, apart, but))
        with _cache_lock:
            _cache[db][event_id, but] = counts
    return counts


def _count(db: Database, event_id: int, apart: Apart, but: frozenset[int]) -> list[Batch]:
    with db.read() as session:
        # As text: parsing it is most of the work, and is left to the other process.
        rows = session.exec(
            select(cast(Game.result, Text), cast(Scenario.battalions, Text), Game.a_id, Game.b_id)
            .select_from(Game)
            .join(Scenario)
            .join(Round, col(Round.id) == Game.round_id)
            .where(Game.event_id == event_id, Game.status == GameStatus.FINAL, col(Round.published))
            .where(func.coalesce(Game.declared, "").not_in(SIDES))  # An exercise has one side.
            .where(col(Game.id).not_in(but))
        ).all()
        if not rows or not settings_of(event := session.get_one(Event, event_id)).listed:
            return []
        own = pack_of(session, event.pack_version_id)
        ties = select(Tie.player_id, Tie.person_id).where(Tie.event_id == event_id)
        people = dict(session.exec(ties).all())
    games = [(result, battalions, people[a], people[b]) for result, battalions, a, b in rows]
    scoring, origins = settings_of(event).marker_scoring, {own.id: _upgrade_origins(own)}
    batches = apart(count_games, games, scoring, own.id, origins)
    # Only the count tells whether the event has had other packs, which is rare.
    if earlier := _stored_packs(db, {id_ for batch in batches for id_ in batch.packs} - {own.id}):
        origins |= {pack.id: _upgrade_origins(pack) for pack in earlier}
        return apart(count_games, games, scoring, own.id, origins)
    return batches


def _stored_packs(db: Database, ids: set[str]) -> list[Pack]:
    """The latest version of each that this server has."""
    if not ids:
        return []
    with db.read() as session:
        found = (list_versions(session, id_) for id_ in ids)
        return [pack_of(session, versions[0].version_id) for versions in found if versions]


def _upgrade_origins(pack: Pack) -> dict[str, str]:
    """Each upgrade's division, since many divisions have one of the same name."""
    divisions = {division.id: division.name for division in pack.divisions}
    return {upgrade.id: divisions[upgrade.division] for upgrade in pack.upgrades}
