"""The database: transactions, and telling displays that an event has changed."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, Engine, text
from sqlmodel import Session

from app.errors import Unavailable
from app.settings import Settings
from app.store import schema
from app.store.engines import POSTGRESQL_CONNECTIONS, make_engine, use_write_ahead_log
from app.store.failures import BUSY, refusing
from app.store.sending import SENDING
from app.store.snapshots import Snapshots, clear_unfinished, take_lasting_snapshot

CHANNEL = "adjutant_events"
"""The PostgreSQL channel on which writes are announced."""

_UNSYNCED = "SET LOCAL synchronous_commit = off"


class EventVersion(NamedTuple):
    """The id tells an event from a deleted one that had the same slug."""

    event_id: int
    revision: int


class Database:
    """Shared by all threads of a process. Every failure of the driver leaves as a refusal."""

    def __init__(self, settings: Settings, engine: Engine) -> None:
        self.settings = settings
        self.engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        self.snapshots = Snapshots(engine, settings)
        self.listeners: list[Callable[[], None]] = []
        """Called after this process commits a write that was announced."""
        self._writers = threading.Semaphore(1 if self.is_sqlite else POSTGRESQL_CONNECTIONS // 2)
        self._probe: sqlite3.Connection | None = None
        self._probe_lock = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A consistent view of the database. Nothing done in it is saved."""
        with refusing(), Session(self.engine, expire_on_commit=False) as session:
            session.connection().exec_driver_sql(
                "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield session

    @contextmanager
    def write(self, *, exclusive: bool = True, incidental: bool = False) -> Iterator[Session]:
        """A transaction that commits at the end of the block, or changes nothing.

        Writers take turns, so what one has read cannot change before it commits. A caller that
        locks its own rows with FOR UPDATE passes `exclusive=False`; on PostgreSQL such callers
        then run side by side.

        A request's first write carries its receipt, unless it is `incidental`: no part of what
        was asked for, as the counting of a guess is not.
        """
        sending = None if incidental else SENDING.get()
        with (
            refusing(),
            self._turn(),
            Session(self.engine, expire_on_commit=False) as session,
        ):
            session.connection().exec_driver_sql(self._begin_write(exclusive))
            if sending:
                sending.claim(session.connection())
            yield session
            session.commit()
            if sending:
                sending.acted = True
        if CHANNEL in session.info:
            for listener in tuple(self.listeners):
                listener()

    @contextmanager
    def write_unsynced(self) -> Iterator[Connection]:
        """A write that does not wait for the disk, for what a power cut may as well lose."""
        with refusing(), self._turn(), self.engine.connect() as connection:
            run = connection.exec_driver_sql
            run("PRAGMA synchronous = NORMAL" if self.is_sqlite else _UNSYNCED)
            try:
                run(self._begin_write(exclusive=False))
                yield connection
                connection.commit()
            finally:
                if self.is_sqlite:
                    connection.rollback()
                    run("PRAGMA synchronous = FULL")

    def compact(self) -> None:
        """Rewrite a SQLite file, so that what was overwritten is in no free page or log of it."""
        if self.is_sqlite:
            with refusing(), self._turn(), self.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()

    def announce(self, session: Session) -> None:
        """Have every worker's streams look for changes, if and when this write commits."""
        session.info[CHANNEL] = True
        if not self.is_sqlite:
            session.connection().exec_driver_sql(f"NOTIFY {CHANNEL}")

    def event_version(self, slug: str) -> EventVersion | None:
        """What is committed now, or None if there is no such event.

        On SQLite this takes microseconds and never waits for a writer, so async code may call it.
        """
        query = "SELECT id, revision FROM event WHERE slug = :slug AND NOT friendly"
        values = {"slug": slug}
        rows: Sequence[Sequence[int]]
        with refusing():
            if self.is_sqlite:
                with self._probe_lock:
                    self._probe = self._probe or sqlite3.connect(
                        self.settings.database_file, check_same_thread=False, timeout=1
                    )
                    rows = self._probe.execute(query, values).fetchall()
            else:
                with self.engine.connect() as connection:
                    rows = connection.execute(text(query), values).all()
        return EventVersion(*rows[0]) if rows else None

    def close(self) -> None:
        self.snapshots.finish()
        with self._probe_lock:
            if self._probe is not None:
                self._probe.close()
                self._probe = None
        self.engine.dispose()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Queue this process's writers.

        SQLite would leave them to sleep and retry. On PostgreSQL they would wait holding every
        connection, with none left for readers or for the snapshot that the first one takes.
        """
        if not self._writers.acquire(timeout=self.settings.lock_timeout):
            raise Unavailable(BUSY)
        try:
            yield
        finally:
            self._writers.release()

    def _begin_write(self, exclusive: bool) -> str:
        if self.is_sqlite:
            return "BEGIN IMMEDIATE"
        lock = "pg_advisory_xact_lock" if exclusive else "pg_advisory_xact_lock_shared"
        wait = round(self.settings.lock_timeout * 1000)
        return f"SET LOCAL lock_timeout = {wait}; SELECT {lock}({schema.WRITE_LOCK})"


def open_database(settings: Settings) -> Database:
    """Open the database, creating or migrating it first if need be."""
    db = Database(settings, make_engine(settings))
    try:
        with refusing():
            with db.engine.connect() as connection:
                version = schema.stored_version(connection)
            if db.is_sqlite:
                use_write_ahead_log(settings.database_file, settings.lock_timeout)
            clear_unfinished(settings)
            if version != schema.known_versions()[-1]:
                if version is not None:
                    take_lasting_snapshot(db.engine, settings, "before-upgrade")
                schema.upgrade(db.engine)
    except BaseException:
        db.close()
        raise
    return db
