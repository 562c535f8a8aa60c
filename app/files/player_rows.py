"""Makes a player of one row of a list, and says what is wrong with it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from app.files.player_columns import YES, Columns, is_email
from app.files.player_grid import NAME_SUFFIX, GridLine
from app.rules.names import CONTACT_LIMIT, NAME_LIMIT, NOTE_LIMIT
from app.rules.spelling import sort_key, tidy

_KEPT_AS_TEXT = re.compile(r"""'(?=[=+@-])(.*)|="(.*)\"""")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|REF!|VALUE!|DIV/0!|NULL!|NUM!|ERROR!)")
_FOOTER = re.compile(r"(?:(?:grand |sub)?totals?|summe|gesamt)\b[\s:]*(?:players\b)?[\s:\d]*", re.I)
_NO_CLUB = {"-", "–", "—", "n/a", "#n/a", "none", "(none)", "null", "no club"}


class LeftOut(Enum):
    """Why a row is not added unless the judge ticks it."""

    TITLE = auto()
    ABOVE_HEADER = auto()
    NO_PLAYER = auto()
    CANCELLED = auto()


@dataclass
class ListedPlayer:
    row: int
    name: str
    club: str | None
    contact: str | None
    left_out: LeftOut | None = None
    status: str | None = None
    """The file's words for a cancellation."""
    ticked: bool = True
    paid: bool = False
    answers: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    """Each follows "Row 5", and keeps the list from being added while the row is ticked."""


def player_in(row: GridLine, columns: Columns) -> ListedPlayer:
    parts = [_text(row[index]) for index in columns.name] or [""]
    first, last = parts[0], parts[-1]
    # Beside "First name" or "Surname", a column headed "Name" may be the whole name after all.
    if last.startswith(f"{first} "):
        parts = [last]
    elif first.endswith(f" {last}"):
        parts = [first]
    club = _text(row[columns.club])
    contact = ", ".join(filter(None, (_text(row[index]) for index in columns.contact)))
    has_club = club and club.casefold() not in _NO_CLUB
    player = ListedPlayer(
        row.number, " ".join(parts).strip(), club if has_club else None, contact or None
    )
    player.paid = sort_key(_text(row[columns.paid])) in {*YES, "paid"}
    player.faults += _faults(player)
    return player


def add_answers(player: ListedPlayer, row: GridLine, questions: Mapping[int, str]) -> None:
    for index, question in questions.items():
        if len(answer := _text(row[index])) > NOTE_LIMIT:
            player.faults.append(f"has more than {NOTE_LIMIT} characters under “{question}”.")
        elif answer:
            player.answers[question] = answer


def is_no_player(row: GridLine, entry: ListedPlayer, header: GridLine | None) -> bool:
    """A repeated header, a total, a ruled line, or a row with only other columns filled."""
    if header and row.filled == header.filled:
        return True
    if not entry.name:
        return not (entry.club or entry.contact) or bool(_FOOTER.fullmatch(row.filled[0][:80]))
    return bool(_FOOTER.fullmatch(entry.name)) or not entry.name.strip("-=_*:.`~ ")


def has_loose_comma(row: GridLine, header: GridLine | None, columns: Columns) -> bool:
    after_name = columns.name[-1] + 1
    if after_name == columns.club and NAME_SUFFIX.fullmatch(row[after_name]):
        return True
    return header is not None and any(row.cells[len(header.cells) :])


def _text(cell: str) -> str:
    """A cell without what a spreadsheet needs in order not to take it for a formula."""
    cell = tidy(cell[: 10 * CONTACT_LIMIT])
    guarded = _KEPT_AS_TEXT.fullmatch(cell)
    return (guarded[1] or guarded[2] or "").strip() if guarded else cell


def _faults(entry: ListedPlayer) -> Iterator[str]:
    if not entry.name:
        yield "has no name."
    elif _SPREADSHEET_ERROR.search(entry.name):
        yield f"has the spreadsheet error {entry.name[:80]} instead of a name."
    elif any(is_email(word.strip("<>(),;")) for word in f"{entry.name} {entry.club}".split()):
        yield "has an email address in its name or club, which are public."
    for what, text, limit in (
        ("a name", entry.name, NAME_LIMIT),
        ("a club", entry.club, NAME_LIMIT),
        ("contact details", entry.contact, CONTACT_LIMIT),
    ):
        if text and len(text) > limit:
            yield f"has {what} of more than {limit} characters: “{text[:30]}…”."
