"""Reads a list of players from a workbook, CSV, TSV or pasted text.

What the judge has not chosen is guessed. Every guess, and whatever is left out, gets a warning.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from app.errors import Invalid, Problem, TooLarge
from app.files.player_columns import (
    Columns,
    Guess,
    columns_by_content,
    columns_by_heading,
    meaning_of,
)
from app.files.player_grid import TOO_MANY, Grid, GridLine, read_grid
from app.files.player_rows import (
    LeftOut,
    ListedPlayer,
    add_answers,
    has_loose_comma,
    is_no_player,
    player_in,
)
from app.files.player_status import Statuses
from app.rules.event import MOST_PLAYERS
from app.rules.names import MOST_ANSWERS, NAME_LIMIT
from app.rules.spelling import name_key, tidy
from app.rules.words import listed

_MOST_LISTED = 50
_ROWS_SAMPLED = 200
_NO_PLAYERS = "There are no players in this list."
_SETTLE_IT = "add a header row such as “Name, Club”, or choose the columns in the preview"
_LOOSE_COMMA = (
    'has a comma too many. Put quotation marks round a name or club that has one: "Sample, Jr".'
)
_LIST_MARK = re.compile(r"\d+(?:[.)\s]|$)|[•◦▪●·\uf0b7]|[*–—-]\s")
# UTF-8 that was once read as Windows-1252 or Latin-1: a first byte, and one that continues it.
_CONTINUES = bytes(range(0x80, 0xA0)).decode("cp1252", "ignore") + "\x80-\xbf"
_GARBLED = re.compile(f"\ufffd|[ÃÄÅÈÎÏÐÑ][{_CONTINUES}]|â€")


@dataclass(frozen=True)
class Choices:
    """What the judge has settled."""

    encoding: str | None = None
    sheet: str | None = None
    columns: Columns | None = None
    ticks: Mapping[int, bool] = field(default_factory=dict)
    """Whether to add a row, by its number."""
    questions: Sequence[str] = ()
    """The event's own. A column with one of these as its heading holds its answers."""


def read_players(data: bytes, choices: Choices | None = None) -> "PlayerList":
    """Call `check` before adding anyone."""
    choices = choices or Choices()
    return PlayerList(read_grid(data, choices.encoding, choices.sheet), choices)


class PlayerList:
    def __init__(self, grid: Grid, choices: Choices) -> None:
        self.grid = grid
        self.header = grid.find_header()[1] or _header_without_names(grid)
        start = self.header.number if self.header else 0
        self._title = None if self.header else _title(grid.rows)
        self._body = [row for row in grid.rows if row.number > start and row is not self._title]
        if not self._body and len(grid.sheets) < 2:
            raise Invalid(_NO_PLAYERS)
        sample = [row.cells for row in self._body[:_ROWS_SAMPLED]]
        self.guess = (
            columns_by_heading(self.header.cells, sample)
            if self.header
            else Guess(columns_by_content(sample), set(), [])
        )
        asked = {name_key(question) for question in choices.questions}
        headings = enumerate(self.header.cells if self.header else ())
        answers = [i for i, cell in headings if name_key(cell[:200]) in asked]
        answers = [i for i in answers if i not in self.guess.columns.used]
        self.guess = self.guess._replace(columns=self.guess.columns._replace(answers=(*answers,)))
        self.columns = choices.columns or self.guess.columns
        self.questions = self._questions()
        self._guessed = choices.columns is None
        self.filled = sorted({i for row in self._body for i, cell in enumerate(row.cells) if cell})
        """The columns that have anything in them."""
        self._statuses = Statuses(
            self.header.cells if self.header else None, set(self.filled) - self.columns.used
        )
        lines = [row for row in grid.rows if row is not self.header and self.columns.name]
        self.rows = [self._read(row, start, choices.ticks) for row in lines]
        """Left out or not. There are none until a column is taken for the name."""
        self.entries = [row for row in self.rows if row.ticked]
        if len(self.entries) > MOST_PLAYERS:
            raise TooLarge(TOO_MANY)

    def _questions(self) -> dict[int, str]:
        """By column. Each is its column's heading, or its number if that is blank or taken."""
        found: dict[int, str] = {}
        for index in self.columns.answers[:MOST_ANSWERS]:
            heading = tidy(self.header[index][:200])[:NAME_LIMIT].strip() if self.header else ""
            taken = name_key(heading) in {"", *map(name_key, found.values())}
            found[index] = f"Column {index + 1}" if taken else heading
        return found

    def _read(self, row: GridLine, start: int, ticks: Mapping[int, bool]) -> ListedPlayer:
        player = player_in(row, self.columns)
        add_answers(player, row, self.questions)
        if row is self._title:
            player.left_out = LeftOut.TITLE
        elif row.number < start:
            player.left_out = LeftOut.ABOVE_HEADER
        elif is_no_player(row, player, self.header):
            player.left_out = LeftOut.NO_PLAYER
        elif status := self._statuses.cancellation(row.cells):
            player.left_out, player.status = LeftOut.CANCELLED, status
        if self.grid.separator == "," and has_loose_comma(row, self.header, self.columns):
            player.faults.append(_LOOSE_COMMA)
        player.ticked = ticks.get(row.number, player.left_out is None)
        return player

    def heading_of(self, index: int) -> str:
        return self.header[index][:60] if self.header else ""

    def _title_of(self, index: int) -> str:
        heading = self.heading_of(index)
        return f"“{heading}”" if heading else f"column {index + 1}"

    def example_of(self, index: int) -> str:
        return next((row[index][:30] for row in self._body if row[index]), "")

    @cached_property
    def _repeats(self) -> list[list[ListedPlayer]]:
        """Ticked rows that have one name."""
        by_name = defaultdict(list)
        for entry in self.entries:
            by_name[name_key(entry.name)].append(entry)
        return [same for key, same in by_name.items() if key and len(same) > 1]

    @property
    def repeated_rows(self) -> set[int]:
        return {entry.row for same in self._repeats for entry in same}

    def check(self) -> None:
        """Raises `Invalid`, with every row that needs mending, unless the list can be added."""
        if not self._body:
            raise Invalid(
                f"There are no players on the sheet “{self.grid.sheet}”. "
                "Choose another in the preview."
            )
        if not self.columns.name:
            raise Invalid(self._no_names())
        faults = [f"Row {entry.row} {fault}" for entry in self.entries for fault in entry.faults]
        faults += [
            f"{same[0].name[:NAME_LIMIT]} is in {_numbered(same)}. "
            "Keep one, or add an initial if they are different people."
            for same in self._repeats
        ]
        cause = f" {self._no_header}" if self._no_header else ""
        if len(faults) == 1:
            raise Invalid(f"Nobody was added. {faults[0]}{cause}")
        if faults:
            raise Invalid(
                f"Nobody was added: the list has {len(faults):,} faults.{cause}",
                [Problem("", fault) for fault in faults[:_MOST_LISTED]],
            )
        if not self.entries and all(r.left_out not in (None, LeftOut.CANCELLED) for r in self.rows):
            raise Invalid(_NO_PLAYERS)

    def _no_names(self) -> str:
        if not self._guessed:
            return "Choose the column that holds the names."
        if not self.header:
            return f"No column holds names. To say which does, {_SETTLE_IT}."
        headings = ", ".join(f"“{cell[:40]}”" for cell in self.header.filled[:10])
        return (
            f"Row {self.header.number} looks like a header, but has no column of names: "
            f"{headings}. Give that column the heading Name, or choose it in the preview."
        )

    @property
    def _no_header(self) -> str | None:
        if self.header or not self._guessed or len(self.filled) < 2 or not self.columns.name:
            return None
        club = self.columns.club
        return (
            f"There is no header, so the name column was guessed: "
            f"{self._titles(self.columns.name)} was read as the name"
            f"{'' if club is None else f' and {self._title_of(club)} as the club'}. "
            f"If that is wrong, {_SETTLE_IT}."
        )

    @cached_property
    def warnings(self) -> list[str]:
        about_list = [*self._about_columns(), *self._about_rows()] if self.columns.name else []
        return [*self.grid.warnings, *about_list]

    def _about_columns(self) -> Iterator[str]:
        if not self._guessed:
            return
        columns, unsure, rivals = self.guess
        if self._no_header:
            yield self._no_header
        roles = dict.fromkeys(columns.contact, "contact details") | {columns.club: "the club"}
        if unsure:
            taken = (f"{self._title_of(i)} as {roles.get(i, 'the name')}" for i in sorted(unsure))
            yield f"Guessed from the headings: {'; '.join(taken)}."
        if rivals:
            names = self._titles(columns.name)
            yield f"Names were taken from {names}, not from {self._titles(rivals)}."
        known = {*columns.used, *columns.answers, *rivals, *self._statuses.columns}
        if unused := [i for i in self.filled if i not in known and not self._is_timestamp(i)]:
            yield f"Not used: {self._titles(unused)}."

    def _is_timestamp(self, index: int) -> bool:
        return self.header is not None and meaning_of(self.header[index]) == "unused"

    def _about_rows(self) -> Iterator[str]:
        out = defaultdict(list)
        for row in self.rows:
            if not row.ticked:
                out[row.left_out].append(row)
        if cancelled := [
            f"{r.name[:80]} ({r.status}, row {r.row})" for r in out[LeftOut.CANCELLED]
        ]:
            yield f"Left out, as the file marks them: {listed(cancelled, separator='; ')}."
        if self._title and out[LeftOut.TITLE]:
            yield f"“{self._title.filled[0][:80]}” was left out, as a title."
        elif not (self.header or self._title) and _stands_apart(self._body) and self.rows[0].ticked:
            yield f"“{self._body[0].filled[0][:80]}” was read as a player, not as a title."
        if above := out[LeftOut.ABOVE_HEADER]:
            yield f"Left out, as standing above the header: {_numbered(above)}."
        if empty := out[LeftOut.NO_PLAYER]:
            yield f"Left out, as holding no player: {_numbered(empty)}."
        lines = {row.number: row for row in self.grid.rows}
        kept = [entry for entry in self.entries if not entry.left_out]
        for index, values in self._statuses.differing([lines[entry.row] for entry in kept]):
            said = listed([f"“{value}”" if value else "no value" for value in values], most=12)
            yield f"Kept, whatever {self._title_of(index)} says: {said}."
        doubts = [
            f"{entry.name[:80]} ({words}, row {entry.row})"
            for entry in kept
            if (words := self._statuses.doubt(lines[entry.row].cells))
        ]
        if doubts:
            yield f"Kept, as no status column says so: {listed(doubts, separator='; ')}."
        if marked := [e for e in self.entries if _LIST_MARK.match(e.name)]:
            yield f"A number or bullet was read as part of the name: {_numbered(marked)}."
        public = (*self.columns.name, self.columns.club)
        if garbled := [
            e for e in self.entries if any(_GARBLED.search(lines[e.row][i]) for i in public)
        ]:
            yield f"Accents are garbled: {_numbered(garbled)}."
        if lost := [e for e in self.entries if "?" in f"{e.name} {e.club}"]:
            yield (
                f"A question mark may stand for a letter lost in saving: {_numbered(lost)}. "
                "A workbook, or CSV in UTF-8, keeps every letter."
            )

    def _titles(self, indexes: Iterable[int]) -> str:
        return listed([self._title_of(index) for index in indexes], most=12)


def _header_without_names(grid: Grid) -> GridLine | None:
    rows = (row for row in grid.rows[:2] if len(row.filled) > 1)
    return next((row for row in rows if any(map(meaning_of, row.filled))), None)


def _stands_apart(rows: Sequence[GridLine]) -> bool:
    """Whether the first row is a lone cell above a gap."""
    if len(rows) < 3 or len(rows[0].filled) > 1:
        return False
    return rows[1].number - rows[0].number > rows[2].number - rows[1].number


def _title(rows: Sequence[GridLine]) -> GridLine | None:
    return rows[0] if _stands_apart(rows) and len(rows[1].filled) > 1 else None


def _numbered(players: Sequence[ListedPlayer]) -> str:
    """As in "rows 2, 4 and 6"."""
    rows = [str(player.row) for player in players]
    if len(rows) == 1:
        return f"row {rows[0]}"
    more = len(rows) - _MOST_LISTED
    *others, last = [*rows[:_MOST_LISTED], *([f"{more:,} more"] if more > 0 else [])]
    return f"rows {', '.join(others)} and {last}"
