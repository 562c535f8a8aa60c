"""The timetable that an event's settings add up to."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from app.rules.event.settings import EventSettings

LONG_DAY = timedelta(hours=12)


@dataclass(frozen=True)
class Slot:
    kind: Literal["setup", "play", "break"]
    title: str
    starts: datetime
    ends: datetime


@dataclass(frozen=True)
class Day:
    slots: list[Slot]
    starts: datetime
    ends: datetime
    minutes: int
    too_long: bool
    """Over twelve hours, or past midnight."""


def round_title(number: int, *, final: bool) -> str:
    return "Final" if final else f"Round {number}"


def scheduled_days(settings: EventSettings) -> list[Day]:
    """From the event's own start. There are none until it has one."""
    return plan_days(settings, settings.starts_at) if settings.starts_at else []


def plan_days(settings: EventSettings, start: datetime) -> list[Day]:
    """Every set-up, game and break, in the event's time zone. Each day starts at the same hour.

    A league has none.
    """
    if settings.league:
        return []
    numbers = range(1, settings.last_round + 1)
    per_day = settings.games_per_day or len(numbers)
    local_start = start.astimezone(settings.zone)
    return [
        _plan_day(settings, numbers[first : first + per_day], local_start + timedelta(days=day))
        for day, first in enumerate(range(0, len(numbers), per_day))
    ]


def _plan_day(settings: EventSettings, numbers: range, start: datetime) -> Day:
    slots: list[Slot] = []
    elapsed = timedelta()

    def now() -> datetime:
        return (start.astimezone(UTC) + elapsed).astimezone(settings.zone)

    def add(kind: Literal["setup", "play", "break"], title: str, minutes: int) -> None:
        nonlocal elapsed
        starts = now()
        elapsed += timedelta(minutes=minutes)
        if minutes:
            slots.append(Slot(kind, title, starts, now()))

    for number in numbers:
        final = number > settings.rounds
        if slots:
            add("break", "Break", settings.break_minutes)
        add("setup", "Set-up", settings.setup_minutes)
        add("play", round_title(number, final=final), settings.minutes_for(final=final))

    too_long = elapsed > LONG_DAY or now().date() != start.date()
    return Day(slots, start, now(), elapsed // timedelta(minutes=1), too_long)
