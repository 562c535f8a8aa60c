"""Which of an event's announcements show. They are given newest first."""

from collections.abc import Sequence
from datetime import datetime

from app.store.tables import Announcement

MOST_SHOWN = 2
"""At one time, which is what a projector has room for."""


def still_up(announcements: Sequence[Announcement], now: datetime) -> list[Announcement]:
    return [each for each in announcements if each.shown_until > now]


def shown(announcements: Sequence[Announcement], now: datetime) -> list[Announcement]:
    """Those that there is room for: the newest, and then countdowns before the others."""
    up = still_up(announcements, now)
    return (up[:1] + sorted(up[1:], key=lambda each: each.ends_at is None))[:MOST_SHOWN]
