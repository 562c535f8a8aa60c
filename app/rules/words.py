"""Numbers, lists and faults as messages and pages word them."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if abs(number) == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    teens = number % 100 in (11, 12, 13)
    suffix = "th" if teens else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def inches(distance: float) -> str:
    return f"{round(distance, 2):g}″"


def plain_number(value: object) -> str:
    """A whole number has no decimal point, even when it is held as a float."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def listed(items: Sequence[str], most: int = 40, separator: str = ", ") -> str:
    """The first `most` items, and how many more there are."""
    more = len(items) - most
    return separator.join(items[:most]) + (f" and {more:,} more" if more > 0 else "")


def fault_reason(fault: Mapping[str, Any]) -> str:
    """What one of pydantic's errors says, without its prefix or a full stop."""
    message: str = fault["msg"]
    return message.removeprefix("Value error, ").rstrip(".")


def halves(number: int) -> str:
    """So many halves, as in "2½"."""
    return f"{number // 2 or ''}½" if number % 2 else str(number // 2)


def day_in_words(day: date) -> str:
    return f"{day:%a} {day.day} {day:%B %Y}"
