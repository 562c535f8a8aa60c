"""Finds what a list of players itself says about who is no longer coming."""

import re
from collections.abc import Collection, Iterator, Sequence

from app.files.player_columns import DATE, NO, YES
from app.files.player_grid import GridLine
from app.rules.spelling import name_key, sort_key

_GONE = (
    r"cancell?ed|refunded|withdrawn|withdrew|dropped(?: out)?|declined|void(?:ed)?|deleted|removed"
    r"|not (?:attending|going|coming|playing)|storniert|abgemeldet|abgesagt|annulee?|remboursee?"
    r"|cancelad[oa]|anulad[oa]|reembolsad[oa]|anulowan[yaeo]|wycofan[yaeo]|rezygnacja"
)
_SAYS_GONE = re.compile(
    rf"(?:(?:order|ticket|entry|registration|booking|payment|fully) )?(?:{_GONE})\b"
    r"(?!.*\bpart(?:ly|i[ae]l\w*)?\b)"
)
_MENTIONS_GONE = re.compile(rf"\b(?:{_GONE})\b")
_STATUS_HEADING = re.compile(r"\b(?:status|statut|estado|rsvp|attendance)\b|status$|^state$")
_GONE_HEADING = re.compile(rf"(?:is |has )?(?:{_GONE})(?: at| on| date)?")
_COMING_HEADING = re.compile(
    r"(?:are you |will you (?:be )?)?(?:attending|attend|going|coming)|rsvp"
)


class Statuses:
    """Reads the columns that are not taken for anything else."""

    def __init__(self, header: Sequence[str] | None, others: Collection[int]) -> None:
        self.header = header or []
        headings = {i: _words(self.header[i]) for i in others if i < len(self.header)}
        self.worded = {i for i, words in headings.items() if _STATUS_HEADING.search(words)}
        self.gone = {i for i, words in headings.items() if _GONE_HEADING.fullmatch(words)}
        self.coming = {i for i, words in headings.items() if _COMING_HEADING.fullmatch(words)}
        self.columns = self.worded | self.gone | self.coming

    def cancellation(self, cells: Sequence[str]) -> str | None:
        """The file's own words for why this row does not count."""
        for index in sorted(self.columns & set(range(len(cells)))):
            value, words = cells[index], _words(cells[index])
            if _SAYS_GONE.match(words):
                return value[:60]
            if (index in self.coming and words in NO) or (
                index in self.gone and (words in YES or value == "1" or DATE.fullmatch(value))
            ):
                return f"{self.header[index][:40]} {value[:20]}"
        return None

    def doubt(self, cells: Sequence[str]) -> str | None:
        """Such words in any other column, where they may be about a meal or a first ticket."""
        values = (cell for index, cell in enumerate(cells) if index not in self.columns)
        return next((value[:60] for value in values if _MENTIONS_GONE.search(_words(value))), None)

    def differing(self, rows: Sequence[GridLine]) -> Iterator[tuple[int, list[str]]]:
        """Each status column that tells these rows apart, with its values."""
        for index in sorted(self.columns):
            values = {name_key(row[index][:60]): row[index][:60] for row in rows}
            if len(values) > 1:
                yield index, list(values.values())


def _words(text: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", sort_key(text[:60])))
