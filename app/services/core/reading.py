"""An event's state for those who only read it, shared between them."""

from itertools import chain
from threading import Lock
from weakref import WeakKeyDictionary

from cachetools import LRUCache
from sqlmodel import Session, col, select

from app.services.core.access import Actor
from app.services.core.concerns import ChangeKind
from app.services.core.loading import load_state
from app.services.core.lookup import find_event
from app.services.core.revisions import REVISIONS_KEPT, Revision, revisions_after
from app.services.core.state import EventState
from app.store.database import Database
from app.store.tables import Event, Game

_EVENTS_CACHED = 32
_STATES_KEPT = 3
"""Of one event: a reader whose transaction began just before a write still wants the last one."""
_cache: WeakKeyDictionary[Database, LRUCache[int, list[EventState]]] = WeakKeyDictionary()
_cache_lock = Lock()


def shared_state(db: Database, session: Session, actor: Actor, event: Event) -> EventState:
    """The state for a reader, made once for each revision: a hall of phones asks together."""
    if event.friendly:
        return _frozen(session, event)  # It is small, and must not push a hall out of the cache.
    with _cache_lock:
        if db not in _cache:
            _cache[db] = LRUCache(_EVENTS_CACHED)
        kept = _cache[db].setdefault(event.id, [])
        state = next((each for each in kept if each.event.revision == event.revision), None)
        if state is None:
            advanced = _advanced(session, kept[-1], event) if kept else None
            state = advanced or _frozen(session, event)
            kept[:] = sorted([*kept, state], key=lambda each: each.event.revision)[-_STATES_KEPT:]
    return state if actor.judges(event.id) else state.without_draft


def _frozen(session: Session, event: Event) -> EventState:
    state = load_state(session, event)
    records = (*state.adjustments, *state.calls.values(), *state.prizes, *state.announcements)
    games = chain.from_iterable(state.games.values())
    for row in (event, *state.players.values(), *state.rounds, *games, *records):
        row.freeze()
    return state


def _advanced(session: Session, last: EventState, event: Event) -> EventState | None:
    """In a round nearly every write is to one game, and the rest need not be loaded again."""
    if last.draft or not 0 < event.revision - last.event.revision <= REVISIONS_KEPT:
        return None
    revisions = revisions_after(session, event.id, last.event.revision, event.revision)
    if not all(map(_only_games, revisions)):
        return None
    ids = {concern.game for each in revisions for concern in each.concerns if concern.game}
    changed = {game.id: game for game in session.exec(select(Game).where(col(Game.id).in_(ids)))}
    if not ids <= changed.keys() & {game.id for games in last.games.values() for game in games}:
        return None
    for row in (event, *changed.values()):
        row.freeze()
    return last.with_games(event, changed)


def _only_games(revision: Revision) -> bool:
    kinds = {concern.kind for concern in revision.concerns}
    return kinds - {ChangeKind.STANDINGS} == {ChangeKind.GAME}


def read_event(db: Database, actor: Actor, slug: str) -> EventState:
    with db.read() as session:
        return shared_state(db, session, actor, find_event(session, slug))


def read_event_as_judge(db: Database, actor: Actor, slug: str) -> EventState:
    state = read_event(db, actor, slug)
    actor.require_judge(state.event.id)
    return state
