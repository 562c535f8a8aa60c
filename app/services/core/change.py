"""The one path for a write to an event.

Check the actor, lock the event, apply the rule, save, append to the log and raise the revision,
all in one transaction. Those whom it concerns hear of it after the commit.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlmodel import Session, col, select

from app.errors import Code, Conflict, Forbidden
from app.rules.event import EventSettings, LogAction
from app.rules.event.actions import LOCAL_ACTIONS, RESULT_ACTIONS, SHEET_ACTIONS
from app.rules.terms import Seat
from app.services.core.access import Actor
from app.services.core.concerns import WHOLE_EVENT, ConcernWatcher
from app.services.core.hidden_events import MOST_CHANGES
from app.services.core.lookup import find_event, find_game, settings_of
from app.services.core.postings import post_messages
from app.services.core.revisions import raise_revision
from app.store.database import Database
from app.store.tables import Event, Game, LogEntry, Player, Round
from app.store.tables.base import Document


@dataclass
class Change:
    session: Session
    actor: Actor
    event: Event
    changed: bool = field(default=False, init=False)

    @property
    def settings(self) -> EventSettings:
        return settings_of(self.event)

    @property
    def by_judge(self) -> bool:
        return self.actor.judges(self.event.id)

    def require_judge(self) -> None:
        if self.event.friendly:
            raise Forbidden("A friendly has no judge. Propose it, and your opponent agrees (G5).")
        self.actor.require_judge(self.event.id)

    def require_here(self) -> None:
        if self.event.away:
            raise Conflict(
                f"{self.event.name} is being run on another computer, so this copy cannot be "
                "changed. An organiser brings it back by importing its file.",
                code=Code.EVENT_AWAY,
            )

    def log(
        self,
        action: LogAction,
        summary: str,
        *,
        before: Document | None = None,
        after: Document | None = None,
        game: Game | None = None,
        player_id: int | None = None,
    ) -> None:
        """Record what was done. Naming a game raises that game's revision too."""
        if action not in LOCAL_ACTIONS and action != LogAction.PERSON_ERASE:
            self.require_here()
        self.changed = True
        if game is not None:
            game.revision += 1
            if action in RESULT_ACTIONS or action == LogAction.GAME_RESEAT:
                game.result_revision = game.revision
            if action in SHEET_ACTIONS:
                game.scenario_revision = game.revision
        game_id = game.id if game else None
        self.note(action, summary, before=before, after=after, game_id=game_id, player_id=player_id)

    def note(self, action: LogAction, summary: str, **columns: Any) -> None:
        """Log something that changes nothing, such as a look at a secret. No revision rises."""
        self.session.add(
            LogEntry(
                event_id=self.event.id,
                actor=self.actor.name,
                action=action,
                summary=summary,
                **columns,
            )
        )


@dataclass
class GameChange(Change):
    round: Round
    game: Game
    seat: Seat | None
    """The actor's seat, or None for a judge."""

    def player(self, seat: Seat) -> Player:
        return self.session.get_one(Player, self.game.a_id if seat == "a" else self.game.b_id)


@contextmanager
def change(
    db: Database, actor: Actor, slug: str, *, anyone: bool = False, hidden: bool = False
) -> Iterator[Change]:
    """A write by a judge of the event. With `anyone`, the caller checks the actor itself."""
    with db.write(exclusive=False) as session:
        event = find_event(session, slug, lock=True, hidden=hidden)
        if not anyone:
            actor.require_judge(event.id)
        current, watcher = Change(session, actor, event), ConcernWatcher(session, event)
        yield current
        _finish(db, current, watcher)


@contextmanager
def change_game(db: Database, actor: Actor, game_id: int) -> Iterator[GameChange]:
    """A write to a published game, by one of its players or a judge."""
    with db.write(exclusive=False) as session:
        event, round_, game = find_game(session, actor, game_id, lock=True)
        seat = actor.seat_in(game)
        if seat is None and not actor.judges(event.id):
            at = "in" if game.last_day else "at"
            raise actor.refusal(f"Only a judge or a player {at} {game.place} can do this.")
        if not round_.published:
            raise Conflict(
                f"Round {round_.number} is still a draft. Publish it first.",
                code=Code.ROUND_IS_DRAFT,
            )
        if event.friendly and event.revision > MOST_CHANGES:
            raise Conflict(
                f"This friendly has had {MOST_CHANGES:,} changes, which is the most. "
                "Start a new one.",
                code=Code.LIMIT_REACHED,
            )
        current = GameChange(session, actor, event, round_, game, seat)
        watcher = ConcernWatcher(session, event)
        yield current
        _finish(db, current, watcher)


@contextmanager
def change_within(db: Database, session: Session, actor: Actor, event_id: int) -> Iterator[Change]:
    """One event's part of a write that concerns several, and so has shut out every other."""
    event = session.get_one(Event, event_id)
    current = Change(session, actor, event)
    yield current
    raise_revision(session, event, [WHOLE_EVENT])
    db.announce(session)


def redraw_pages(db: Database, event_ids: Sequence[int]) -> None:
    """For what an event's pages show but no row holds, such as the server's address."""
    with db.write() as session:
        for event in session.exec(select(Event).where(col(Event.id).in_(event_ids))).all():
            raise_revision(session, event, [WHOLE_EVENT])
            db.announce(session)


def _finish(db: Database, current: Change, watcher: ConcernWatcher) -> None:
    if current.changed:
        raise_revision(current.session, current.event, watcher.concerns())
        post_messages(current.session, current.event, watcher.touched)
        db.announce(current.session)
