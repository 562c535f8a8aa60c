"""An event, and what belongs to it as a whole."""

from datetime import datetime

from sqlalchemy import JSON, BigInteger, false
from sqlmodel import Field, SQLModel

from app.rules.club.prizes import PrizeKind
from app.store.tables.base import (
    NEVER_REUSE_IDS,
    Document,
    SerialTable,
    belongs_to,
    closed_column,
    json_column,
    optional_json_column,
    utc_now,
)


class Event(SerialTable, table=True):
    __table_args__ = NEVER_REUSE_IDS

    slug: str = Field(unique=True)
    name: str
    seed: int = Field(sa_type=BigInteger)
    pack_version_id: int = Field(foreign_key="pack_version.id")
    settings: Document = json_column()
    """An `EventSettings`."""
    terrain: Document = json_column()
    """The club's inventory of pieces, and the kinds that block sight."""
    revision: int = 0
    """Rises with every change. It is the ETag and the cache key."""
    created_at: datetime = Field(default_factory=utc_now)
    turns_marked: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """Rises when any game's turn does, which the judge's board follows."""
    friendly: bool = False
    """Whether it only holds a friendly (G5). Every query over all events leaves these out."""
    away: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """It is being run on another server, so this copy takes no change that would be lost."""
    imported: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """It came here in a file, so its players come in by their door codes."""
    logo: str | None = None
    """A digest of its `Logo`, if it has one."""

    @property
    def identity(self) -> tuple[int, datetime]:
        """The same in every copy: each event file since release 1 has carried both."""
        return self.seed, self.created_at

    @property
    def logo_path(self) -> str | None:
        return self.logo and f"/e/{self.slug}/logo.png?v={self.logo}"


class Logo(SQLModel, table=True):
    event_id: int = belongs_to("event", primary_key=True)
    png: str
    """In base64, as the event file and the prints take it."""


class Announcement(SerialTable, table=True):
    __table_args__ = NEVER_REUSE_IDS

    event_id: int = belongs_to("event")
    text: str
    at: datetime = Field(default_factory=utc_now)
    ends_at: datetime | None = None
    """Of its countdown."""
    shown_until: datetime


class EventRevision(SQLModel, table=True):
    """What one of an event's latest revisions concerned. It is no part of the event's file."""

    __tablename__ = "event_revision"

    event_id: int = belongs_to("event", primary_key=True)
    number: int = Field(primary_key=True)
    summary: Document = json_column()


class LogEntry(SerialTable, table=True):
    """One line of the audit log. It never holds a secret or a contact detail."""

    __tablename__ = "log_entry"

    event_id: int = belongs_to("event")
    at: datetime = Field(default_factory=utc_now)
    actor: str
    action: str
    """A `LogAction`, except that an imported event's log is kept whatever its file called them."""
    summary: str
    game_id: int | None = None
    player_id: int | None = Field(default=None, index=True)
    before: Document | None = optional_json_column()
    after: Document | None = optional_json_column()
    undone: bool = False


class Ruling(SerialTable, table=True):
    """A judge's ruling for one event."""

    __table_args__ = NEVER_REUSE_IDS

    event_id: int = belongs_to("event")
    title: str
    text: str


class TableTerrain(SQLModel, table=True):
    """Terrain that stays on a numbered table all day."""

    __tablename__ = "table_terrain"

    event_id: int = belongs_to("event", primary_key=True)
    number: int = Field(primary_key=True)
    terrain: Document = json_column()


class Prize(SerialTable, table=True):
    """A prize that is named or voted for, or a computed one once it is revealed (R5).

    It knows players by their entry numbers, which stay true through export and import.
    """

    __table_args__ = NEVER_REUSE_IDS

    event_id: int = belongs_to("event")
    kind: PrizeKind = closed_column(PrizeKind.NAMED)
    title: str
    winner: int | None = None
    """Of a named prize."""
    voters: list[int] = Field(default_factory=list, sa_type=JSON)
    tally: Document = json_column()
    """Votes by candidate. Both are kept in order of number, so nothing says who chose whom."""
    closed: bool = False
    revealed: int | None = None
    """Its place in the ceremony, from 1."""
