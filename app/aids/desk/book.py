"""The rule book, read from `seed/rules`: a file a chapter, plus `rulings-*.toml`."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from app.paths import SEED

CHAPTER_ORDER = "XCBSTMVGPLRHE"
"""What is asked during play comes first."""
EVENT_CHAPTER = "J"


class Override(BaseModel):
    """One end of a clash between a tournament rule and the usual one."""

    rule: str = Field(description="The rule at the other end.")
    note: str = Field(description="What changes at a tournament.")


class Article(BaseModel):
    """Anything that can be looked up: a rule, a chapter's preamble or an event's ruling."""

    model_config = ConfigDict(extra="forbid")

    id: str = Field(description="The number, which is also the anchor on the rules page.")
    title: str
    text: str = Field("", description="Empty when the whole rule is a ruling.")
    rulings: list[str] = Field([], description="What Adjutant decides where the source is silent.")
    example: str | None = None
    missing: str | None = Field(None, description="A table of the game that is not at hand.")
    overrides: list[Override] = []
    overridden_by: list[Override] = []
    settings: list[str] = Field([], description="The event settings that decide it.")
    calculator: str | None = Field(None, description="Its calculator, under `/aids/`.")
    keywords: str = Field("", description="Other words that people search for it by.")


class Chapter(Article):
    """The rules that share a letter. Its own text and rulings hold for all of them."""

    credit: str
    rules: list[Article]


@dataclass(frozen=True)
class Book:
    chapters: tuple[Chapter, ...]

    def entries(self) -> Iterator[Article]:
        """Every chapter and rule, in reading order."""
        for chapter in self.chapters:
            yield chapter
            yield from chapter.rules

    def find(self, number: str) -> Article | None:
        """The entry with that number, however it is typed: `b6`, `B 6`, `10.2`, `§10.2`."""
        wanted = re.sub(r"[\s#§]", "", number).replace(",", ".").rstrip(".").casefold()
        if wanted[:1].isdigit():
            wanted = f"c{wanted}"
        return next((entry for entry in self.entries() if entry.id.casefold() == wanted), None)

    def chapter_of(self, entry: Article) -> Chapter:
        return self.only(entry.id[0]).chapters[0]

    def worked_by(self, calculator: str) -> list[Article]:
        return [entry for entry in self.entries() if entry.calculator == calculator]

    def with_event_rulings(self, event_name: str, rulings: list[Article]) -> "Book":
        """An event's own rulings make a first chapter, so they win ties in a search."""
        if not rulings:
            return self
        credit = f"By the judges of {event_name}."
        chapter = Chapter(
            id=EVENT_CHAPTER, title="This event’s rulings", credit=credit, rules=rulings
        )
        return Book((chapter, *self.chapters))

    def only(self, letters: str) -> "Book":
        return Book(tuple(chapter for chapter in self.chapters if chapter.id in letters))


@cache
def load_book() -> Book:
    """The book that ships with Adjutant."""
    return read_book(SEED / "rules")


def read_book(folder: Path) -> Book:
    ruling_files = sorted(folder.glob("rulings-*.toml"))
    chapters = [_chapter(path) for path in folder.glob("*.toml") if path not in ruling_files]
    book = Book(tuple(sorted(chapters, key=lambda chapter: CHAPTER_ORDER.index(chapter.id))))

    def entry(number: str, source: str) -> Article:
        found = book.find(number)
        if found is None:
            raise ValueError(f"{source} names {number!r}, which is not in the rule book")
        return found

    for path in ruling_files:
        for ruling in _read(path).get("rulings", []):
            entry(ruling["rule"], path.name).rulings.append(ruling["text"].strip())
    for winner in book.entries():
        for override in winner.overrides:
            loser = entry(override.rule, winner.id)
            loser.overridden_by.append(Override(rule=winner.id, note=override.note))
    return book


def _chapter(path: Path) -> Chapter:
    data = _read(path)
    return Chapter(id=data.pop("letter"), text=data.pop("intro", ""), **data)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))
