"""What the club's year needs of one event. It is read again only when the event has changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

from sqlmodel import Session, col, select

from app.rules.table.roles import stance_for
from app.rules.terms import SEATS, Seat, Side
from app.services.core.copies import repeated_games
from app.services.core.loading import load_state
from app.services.core.state import EventState
from app.services.prizes.winners import public_awards
from app.store.database import Database
from app.store.tables import Event, Game, Scenario, Tie

_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


@dataclass(frozen=True, slots=True)
class EntryRecord:
    person: int
    player_id: int
    name: str
    club: str | None
    moved: bool
    rank: int | None
    played: bool
    prizes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Part:
    """One player's, in a game that was played."""

    person: int
    score: float
    points: int
    conceded: bool
    side: Side | None
    role: str | None
    battalion: str | None


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: int
    day: date
    a: Part
    b: Part


@dataclass(frozen=True, eq=False)
class EventRecord:
    """It holds only what the event's own pages show."""

    id: int
    revision: int
    slug: str
    name: str
    day: date
    listed: bool
    finished: bool
    ranked: int
    entries: list[EntryRecord]
    """In the order of the standings, and then those who are not in them."""
    games: list[GameRecord]
    """Without those that count in another copy of the event."""
    identity: tuple[int, datetime]
    progress: tuple[bool, int, int]
    """Of an event's copies, this is greatest in the one that has come furthest."""

    @property
    def public_name(self) -> str:
        return self.name if self.listed else "An unlisted event"


_kept: WeakKeyDictionary[Database, dict[int, EventRecord]] = WeakKeyDictionary()
_lock = Lock()


def event_records(db: Database) -> list[EventRecord]:
    """Of every event, oldest first."""
    with _lock, db.read() as session:
        kept = _kept.get(db, {})
        current = {}
        for id_, revision in session.exec(
            select(Event.id, Event.revision).where(~col(Event.friendly))
        ):
            known = kept.get(id_)
            current[id_] = known if known and known.revision == revision else _read(session, id_)
        _kept[db] = current
        repeated = repeated_games(session)
    once = {
        id_: replace(current[id_], games=[g for g in current[id_].games if g.id not in ids])
        for id_, ids in repeated.items()
    }
    return sorted((current | once).values(), key=lambda record: (record.day, record.id))


def furthest_copies(events: Iterable[EventRecord]) -> list[EventRecord]:
    """One copy of each event, in the order given."""
    events = list(events)
    best = {each.identity: each for each in sorted(events, key=lambda e: (e.progress, e.id))}
    return [each for each in events if best[each.identity] is each]


def _read(session: Session, event_id: int) -> EventRecord:
    state = load_state(session, session.get_one(Event, event_id)).without_draft
    event, settings = state.event, state.settings
    day = settings.today(settings.starts_at or event.created_at)
    games = _games(session, state, day)
    played = {part.person for game in games for part in (game.a, game.b)}
    moved = set(session.exec(select(Tie.player_id).where(Tie.event_id == event_id, Tie.moved)))
    ranks = {row.player.id: row.rank for row in state.standings.rows} if state.published else {}
    awards = public_awards(state)
    entries = [
        EntryRecord(
            state.people[player.id],
            player.id,
            player.name,
            player.club,
            player.id in moved,
            ranks.get(player.id),
            state.people[player.id] in played,
            tuple(award.title for award in awards if award.winner is player),
        )
        for player in state.players.values()
    ]
    entries.sort(key=lambda entry: entry.rank or len(entries) + 1)
    facts = day, settings.listed, state.champion is not None, len(ranks)
    changes = sum(game.revision for games in state.games.values() for game in games)
    copy = event.identity, (state.champion is not None, len(games), changes)
    return EventRecord(
        event.id, event.revision, event.slug, event.name, *facts, entries, games, *copy
    )


def _games(session: Session, state: EventState, day: date) -> list[GameRecord]:
    fielded = _battalions(session, state.event.id)
    found = []
    for round_ in state.published:
        for game in state.games[round_.number]:
            awards, points = state.awards(round_, game), state.game_records[game.id].points
            if awards and points and awards["a"].met:
                a, b = (
                    Part(
                        state.people[player.id],
                        _SCORES[awards[seat].outcome],
                        scored,
                        state.game_records[game.id].conceded == seat,
                        game.sides.get(seat),
                        *fielded.get((game.id, seat), (None, None)),
                    )
                    for (seat, player), scored in zip(
                        state.seats(game).items(), points, strict=True
                    )
                )
                found.append(GameRecord(game.id, round_.last_day or day, a, b))
    return found


def _battalions(session: Session, event_id: int) -> dict[tuple[int, Seat], tuple[str, str]]:
    """Each seat's role and battalion. The database picks them out of the bulky scenarios."""
    stored: Any = Scenario.battalions
    fields = [stored[s, key].as_string() for key in ("aggression", "name", "nation") for s in SEATS]
    query = (
        select(Scenario.game_id)
        .add_columns(*fields)
        .join(Game)
        .where(col(Game.event_id) == event_id)
    )
    found: dict[tuple[int, Seat], tuple[str, str]] = {}
    for id_, bold_a, bold_b, name_a, name_b, nation_a, nation_b in session.connection().execute(
        query
    ):
        a, b = int(bold_a), int(bold_b)
        found[id_, "a"] = stance_for(a, b), f"{name_a} ({nation_a})"
        found[id_, "b"] = stance_for(b, a), f"{name_b} ({nation_b})"
    return found
