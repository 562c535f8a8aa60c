"""A running round keeps its time when somebody sets the computer's clock."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import col, select

from app.errors import NotFound
from app.rules.event import GameStatus, LogAction
from app.rules.words import counted
from app.services.core.access import ADJUTANT
from app.services.core.change import Change, change
from app.store.database import Database
from app.store.tables import Event, Game, LogEntry, Round

_LEAST = timedelta(seconds=10)
"""A smaller step is the computer's own fine tuning."""
_RUNNING = (
    col(Round.clock_running_since).is_not(None),
    col(Round.id).in_(select(Game.round_id).where(Game.status != GameStatus.FINAL)),
)
_OWN_CLOCK = (col(Game.clock_running_since).is_not(None), Game.status != GameStatus.FINAL)


@dataclass(frozen=True)
class Reading:
    time: datetime
    uptime: float

    @property
    def started(self) -> datetime:
        """When the computer started, by its clock. Only setting the clock moves this."""
        return self.time - timedelta(seconds=self.uptime)


def was_set(before: Reading, after: Reading) -> bool:
    return abs(after.started - before.started) >= _LEAST


def keep_round_clocks(db: Database, before: Reading, after: Reading) -> None:
    """Every worker calls this, and it acts once. A copy that is away would refuse the change."""
    with db.read() as session:
        running = (
            select(Round.event_id).where(*_RUNNING).union(select(Game.event_id).where(*_OWN_CLOCK))
        )
        here = select(Event.slug).where(col(Event.id).in_(running), ~col(Event.away))
        slugs = session.exec(here).all()
    for slug in slugs:
        with suppress(NotFound), change(db, ADJUTANT, slug, hidden=True) as current:
            if not _is_kept(current, before, after):
                _keep(current, before, after)


def _keep(current: Change, before: Reading, after: Reading) -> None:
    step = after.started - before.started
    rounds = select(Round).where(Round.event_id == current.event.id, *_RUNNING)
    games = select(Game).where(Game.event_id == current.event.id, *_OWN_CLOCK)
    clocks: list[Round | Game] = [*current.session.exec(rounds), *current.session.exec(games)]
    for clock in clocks:
        name = clock.title if isinstance(clock, Game) else f"Round {clock.number}"
        since = clock.clock_running_since
        # One that was started between the two readings went by the new time already.
        if since and not before.time + step < since <= after.time:
            clock.clock_running_since = since + step
            current.log(
                LogAction.CLOCK_KEPT,
                f"The computer's clock was put {_in_words(step)}. {name} keeps its time",
                before={"computer_started": before.started.isoformat(timespec="seconds")},
                after={"computer_started": after.started.isoformat(timespec="seconds")},
            )


def _is_kept(current: Change, before: Reading, after: Reading) -> bool:
    query = select(LogEntry).where(
        LogEntry.event_id == current.event.id, LogEntry.action == LogAction.CLOCK_KEPT
    )
    last = current.session.exec(query.order_by(col(LogEntry.id).desc())).first()
    return last is not None and _names(last.before, before) and _names(last.after, after)


def _names(facts: dict[str, object] | None, reading: Reading) -> bool:
    """Two workers' readings differ a little, and an imported log may hold anything."""
    with suppress(ValueError, TypeError):
        started = datetime.fromisoformat(str((facts or {}).get("computer_started")))
        return abs(started - reading.started) < _LEAST / 2
    return False


def _in_words(step: timedelta) -> str:
    seconds = round(abs(step.total_seconds()))
    amount = counted(seconds, "second") if seconds < 60 else counted(round(seconds / 60), "minute")
    return f"{'forward' if step > timedelta() else 'back'} by {amount}"
