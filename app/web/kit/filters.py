"""Every Jinja filter and test. Times take the zone to show them in, usually the event's."""

import math
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from app.render.formatted import as_html
from app.rules.army.fields import count_stands
from app.rules.event.details import format_of, in_brief, when
from app.rules.scoring import is_effective
from app.rules.words import counted, day_in_words, halves, listed, ordinal, signed
from app.services.core.side_totals import side_ahead
from app.services.judging.announcements import countdown_of, seconds_shown
from app.web.kit.forms import field_text

ANSWER_FIELD = "answer_"


def local(moment: datetime | None, zone: tzinfo | str | None = None) -> datetime | None:
    return moment and _in_zone(moment, zone)


def _in_zone(moment: datetime, zone: tzinfo | str | None) -> datetime:
    if zone is None:
        return moment
    return moment.astimezone(ZoneInfo(zone) if isinstance(zone, str) else zone)


def date(moment: datetime, zone: tzinfo | str | None = None) -> str:
    return day_in_words(_in_zone(moment, zone))


def time(moment: datetime, zone: tzinfo | str | None = None) -> str:
    return f"{_in_zone(moment, zone):%H:%M}"


def date_time(moment: datetime, zone: tzinfo | str | None = None) -> str:
    return f"{date(moment, zone)}, {time(moment, zone)}"


def ago(moment: datetime) -> str:
    """For a time of this computer's, whose zone may not be the event's."""
    seconds = (datetime.now(UTC) - moment).total_seconds()
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours} h {rest} min" if hours and rest else f"{hours} h" if hours else f"{rest} min"


def countdown(seconds: float) -> str:
    left = max(0, math.ceil(seconds))
    return f"{left // 3600}:{left // 60 % 60:02}:{left % 60:02}"


def choices(options: Mapping[Any, Any] | Iterable[Any]) -> list[tuple[str, Any, str | None]]:
    """(value, label, hint) from bare values, pairs, triples or a mapping."""
    found = []
    for option in options.items() if isinstance(options, Mapping) else options:
        value, label, *hint = option if isinstance(option, tuple | list) else (option, option)
        found.append((field_text(value), label, hint[0] if hint else None))
    return found


def answer_field(question: str) -> str:
    """Its name holds the question, so an old page's answer is never filed under a new one."""
    return ANSWER_FIELD + question.encode().hex()


def stand_list(names: Iterable[str]) -> str:
    return ", ".join(count_stands(filter(None, names)))


def as_lines(facts: object, path: str = "") -> list[str]:
    """What a log entry recorded, with a line for each group of plain values."""
    if isinstance(facts, list) and facts:
        return [line for each in facts for line in as_lines(each, path)]
    heading = f"{path}: " if path else ""
    if not isinstance(facts, dict):
        return [heading + _in_words(facts)]
    plain, nested = [], []
    for key, value in facts.items():
        name = key.replace("_", " ")
        if isinstance(value, dict | list):
            nested += as_lines(value, f"{path} › {name}" if path else name)
        elif value is not None:
            plain.append(f"{name} {_in_words(value)}")
    return [heading + (", ".join(plain) or "nothing"), *nested] if plain or not nested else nested


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "nothing" if value in (None, []) else str(value)


FILTERS: dict[str, Callable[..., Any]] = {
    "ago": ago,
    "answer_field": answer_field,
    "as_lines": as_lines,
    "choices": choices,
    "countdown": countdown,
    "date": date,
    "datetime": date_time,
    "day": day_in_words,
    "duration": duration,
    "format_of": format_of,
    "formatted": as_html,
    "halves": halves,
    "in_brief": in_brief,
    "listed": listed,
    "local": local,
    "ordinal": ordinal,
    "plural": counted,
    "seconds_left": countdown_of,
    "seconds_shown": seconds_shown,
    "side_ahead": side_ahead,
    "signed": signed,
    "stand_list": stand_list,
    "time": time,
    "when": when,
}
TESTS: dict[str, Callable[..., bool]] = {"effective": is_effective}
