"""An event's webhooks and their messages. Neither is part of the event's file."""

import secrets
from datetime import datetime
from enum import StrEnum, auto

from sqlmodel import Field

from app.store.tables.base import (
    NEVER_REUSE_IDS,
    Document,
    SerialTable,
    belongs_to,
    closed_column,
    json_column,
    utc_now,
)


class HookFormat(StrEnum):
    JSON = auto()
    DISCORD = auto()
    SLACK = auto()


class MessageType(StrEnum):
    ROUND_PUBLISHED = "round.published"
    RESULT_FINAL = "result.final"
    ANNOUNCEMENT = "announcement"
    EVENT_FINISHED = "event.finished"
    TEST = "test"


class DeliveryStatus(StrEnum):
    WAITING = auto()
    SENT = auto()
    SKIPPED = auto()
    FAILED = auto()


class Webhook(SerialTable, table=True):
    __table_args__ = NEVER_REUSE_IDS

    event_id: int = belongs_to("event")
    url: str
    format: HookFormat = closed_column(HookFormat.JSON)
    secret: str
    stopped: bool = False
    """Its receiver has said that it is gone."""
    next_at: datetime = Field(default_factory=utc_now)
    """Nothing is sent before then. A worker takes the hook by moving this on."""
    troubled_until: datetime | None = None
    """A message from before then has been held up by a failure."""
    champion_told: int | None = None


class Delivery(SerialTable, table=True):
    __table_args__ = NEVER_REUSE_IDS

    webhook_id: int = belongs_to("webhook")
    key: str = Field(default_factory=lambda: f"msg_{secrets.token_hex(12)}")
    """The same at every attempt, so that a receiver can tell a repeat."""
    type: MessageType = closed_column(MessageType.TEST)
    subject: str
    """Such as "Round 2". It names nobody."""
    data: Document = json_column()
    """Emptied once it no longer waits."""
    about: int | None = None
    """The id of its round or announcement."""
    at: datetime = Field(default_factory=utc_now)
    status: DeliveryStatus = closed_column(DeliveryStatus.WAITING, index=True)
    attempts: int = 0
    outcome: str = ""
