"""Who may sign in, and the secrets that prove who somebody is."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from app.store.tables.base import NEVER_REUSE_IDS, SerialTable, belongs_to, utc_now


class Account(SerialTable, table=True):
    """An organiser, who may act on every event, or a judge of some."""

    __table_args__ = NEVER_REUSE_IDS

    name: str
    name_key: str = Field(unique=True)
    password_hash: str | None = None
    organiser: bool = False
    created_at: datetime = Field(default_factory=utc_now)


class EventJudge(SQLModel, table=True):
    __tablename__ = "event_judge"

    event_id: int = belongs_to("event", primary_key=True)
    account_id: int = belongs_to("account", primary_key=True)


class Credential(SerialTable, table=True):
    """The hash of a token.

    `kind` is "api" (an organiser's, with or without an account), "session", "password" (a
    one-time link for choosing one) or "player" (a private link).
    """

    kind: str
    token_hash: str = Field(unique=True)
    account_id: int | None = belongs_to("account", default=None)
    player_id: int | None = belongs_to("player", default=None)
    created_at: datetime = Field(default_factory=utc_now)
    expires_at: datetime | None = None


class PasswordGuess(SerialTable, table=True):
    """An attempt at a password or a door code that has not turned out right."""

    __tablename__ = "password_guess"

    name_hash: str = Field(index=True)
    """Hashed, because people type passwords into the wrong box."""
    address: str
    at: datetime = Field(default_factory=utc_now, index=True)
