"""A league's dates (L1, L3)."""

from datetime import date, datetime, time, timedelta
from typing import Annotated

from pydantic import AfterValidator

from app.rules.event.settings import FIRST_YEAR, LAST_YEAR, EventSettings

USUAL_ROUND = timedelta(weeks=4)
USUAL_EXTENSION = timedelta(weeks=1)


def _in_range(day: date) -> date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise ValueError(f"must fall between the years {FIRST_YEAR} and {LAST_YEAR}")
    return day


LastDay = Annotated[date, AfterValidator(_in_range)]


def after(today: date, last_day: date | None, more: timedelta) -> date:
    """So much later than a last day, or than today if that has passed."""
    return min(max(today, last_day or today) + more, date(LAST_YEAR, 12, 31))


def next_midnight(settings: EventSettings, now: datetime) -> datetime:
    return datetime.combine(settings.today(now) + timedelta(days=1), time(), settings.zone)
