"""A rule made ready for the page: its words marked and linked, its settings worked out."""

import re
from dataclasses import dataclass

from app.aids.desk import Article, highlight
from app.rules.event.details import choice_in_words
from app.services.aids.rules_desk import RulesDesk

_CITATION = re.compile(r"\b(C?\d+\.\d+|[A-Z]\d+)\b")
"""What may be a rule's number. The book says whether it is."""


@dataclass(frozen=True)
class Piece:
    text: str
    marked: bool = False
    cites: str | None = None


@dataclass(frozen=True)
class Cards:
    desk: RulesDesk
    stems: frozenset[str] = frozenset()

    def pieces(self, text: str, *, linked: bool = True) -> list[Piece]:
        pieces = []
        for part in _CITATION.split(text):
            if linked and (cited := self._cited(part)):
                pieces.append(Piece(part, cites=cited))
            else:
                pieces += [Piece(*piece) for piece in highlight(part, self.stems)]
        return pieces

    def event_rulings(self, entry: Article) -> list[Article]:
        """The judges' rulings that name this rule."""
        return [
            ruling
            for chapter in self.desk.book.only("J").chapters
            for ruling in chapter.rules
            if ruling is not entry and entry.id in _numbers_in(f"{ruling.title} {ruling.text}")
        ]

    def settings(self, entry: Article) -> list[tuple[str, str]]:
        """What the event has chosen, for each setting that decides this rule."""
        if self.desk.event is None:
            return []
        return [choice_in_words(self.desk.event.settings, name) for name in entry.settings]

    def _cited(self, part: str) -> str | None:
        entry = self.desk.book.find(part) if _CITATION.fullmatch(part) else None
        return entry.id if entry else None


def _numbers_in(text: str) -> set[str]:
    """A clarification may be cited without its C."""
    return {each if each[0].isalpha() else f"C{each}" for each in _CITATION.findall(text)}
