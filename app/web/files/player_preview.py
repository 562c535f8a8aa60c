"""The preview's form. It carries the file and the judge's choices, so the server keeps neither."""

from dataclasses import dataclass, replace
from hashlib import sha256

from pydantic import BaseModel, NonNegativeInt, ValidationError

from app.errors import Invalid
from app.files.player_columns import Columns
from app.files.player_rows import ListedPlayer
from app.files.players import Choices, PlayerList
from app.web.kit import Form
from app.web.kit.carried import carried_file, in_pieces

MOST_ROWS_SHOWN = 1000
_LARGEST = 2**24
"""More than any file that was let in."""
_NOT_WHOLE = "The preview did not arrive whole. Choose the list again."


class Reading(BaseModel):
    """What a preview showed."""

    pasted: bool = False
    encoding: str | None = None
    sheet: str | None = None
    columns: Columns | None = None
    guessed: Columns | None = None
    usually: dict[NonNegativeInt, bool] = {}
    """For each row that had a box, whether it is ticked unless the judge says otherwise."""
    chosen: Columns | None = None
    ticks: dict[NonNegativeInt, bool] = {}
    """These two outlast a reading that shows no columns or no rows."""


@dataclass(frozen=True)
class SentList:
    data: bytes
    pasted: bool
    choices: Choices
    as_shown: bool = False
    """The judge has seen the list read in this way."""

    @property
    def pieces(self) -> list[str]:
        return in_pieces(self.data)

    @property
    def mark(self) -> str:
        """Another file gets another form, in which nothing chosen for this one lingers."""
        return sha256(self.data).hexdigest()[:8]

    def reading(self, file: PlayerList | None, rows: list[ListedPlayer]) -> str:
        reading = Reading(
            pasted=self.pasted,
            encoding=self.choices.encoding,
            chosen=self.choices.columns,
            ticks=dict(self.choices.ticks),
        )
        if file:
            reading.sheet, reading.columns = file.grid.sheet, file.columns
            reading.guessed = file.guess.columns
            reading.usually = {row.row: row.left_out is None for row in rows}
        return reading.model_dump_json()


def first_sent(form: Form) -> SentList:
    if "pasted" not in form:
        return SentList(form.file("file"), False, Choices())
    if not form.text("pasted").strip():
        raise Invalid("Paste some names first.", field="pasted")
    return SentList(form.text("pasted").encode(errors="replace"), True, Choices("utf-8"))


def sent_back(form: Form) -> SentList:
    try:
        shown = Reading.model_validate_json(form.text("reading"))
    except ValidationError:
        raise Invalid(_NOT_WHOLE) from None
    data = carried_file(form, "list", _LARGEST)
    encoding = "utf-8" if shown.pasted else form.text("encoding") or None
    choices = Choices(encoding, form.text("sheet") or None)
    if choices.sheet not in (None, shown.sheet):
        return SentList(data, shown.pasted, choices)
    ticks = {row: tick for row, tick in shown.ticks.items() if row not in shown.usually}
    if shown.columns is None:
        return SentList(data, shown.pasted, replace(choices, columns=shown.chosen, ticks=ticks))
    club, paid = (next(iter(_indexes(form, name)), None) for name in ("club", "paid"))
    name, contact, answers = (_indexes(form, each) for each in ("name", "contact", "answers"))
    columns = Columns(name, club, contact, answers, paid)
    kept = set(form.all("row"))
    ticks |= {row: not usual for row, usual in shown.usually.items() if (str(row) in kept) != usual}
    choices = replace(choices, columns=None if columns == shown.guessed else columns, ticks=ticks)
    as_shown = (encoding, columns) == (shown.encoding, shown.columns)
    return SentList(data, shown.pasted, choices, as_shown)


def rows_to_show(file: PlayerList) -> list[ListedPlayer]:
    """The first rows of a long list, and later ones that need a decision or have had one."""
    first, later = file.rows[:MOST_ROWS_SHOWN], file.rows[MOST_ROWS_SHOWN:]
    repeated = file.repeated_rows
    odd = [r for r in later if r.left_out or r.faults or not r.ticked or r.row in repeated]
    return first + odd[:MOST_ROWS_SHOWN]


def column_choices(file: PlayerList) -> dict[int, str]:
    """Each by its heading or number, with its first value."""
    labels = {}
    for index in sorted({*file.filled, *file.columns.used}):
        heading = file.heading_of(index) or f"Column {index + 1}"
        labels[index] = ": ".join(filter(None, [heading, file.example_of(index)]))
    return labels


def _indexes(form: Form, name: str) -> tuple[int, ...]:
    chosen = (Form({name: text}).integer(name) for text in form.all(name)[:10] if text)
    return tuple(dict.fromkeys(index for index in chosen if index >= 0))
