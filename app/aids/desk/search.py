"""Search by number, or by a question in a player's own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from app.aids.desk.book import CHAPTER_ORDER, EVENT_CHAPTER, Article, Book
from app.aids.desk.meanings import meanings_of
from app.aids.desk.ranking import Index
from app.aids.desk.stemming import stem
from app.aids.desk.words import is_filler, words

MAX_QUERY = 200
_MAX_WORDS = 24
_SPACED_NUMBER = re.compile(rf"(?<!\w['’])\b([{CHAPTER_ORDER}{EVENT_CHAPTER}])[ -](?=\d)", re.I)
"""A rule's number typed as `b 6` or `m-7`. The `s 6` of `he's 6 inches away` is not one."""
_NUMBER = re.compile(r"[a-z]?\d+(\.\d+)?")


@dataclass(frozen=True)
class Hit:
    entry: Article
    stems: frozenset[str] = frozenset()
    """The words that matched, for `highlight`."""


def search(book: Book, query: str) -> list[Hit]:
    """Best first: the rules named by number, then those that suit the words."""
    whole = book.find(query)
    if whole is not None and whole.id.isalpha():
        return [Hit(entry) for entry in book.only(whole.id).entries()]
    typed = [whole.id.casefold()] if whole else words(_SPACED_NUMBER.sub(r"\1", query))
    terms = [word for word in typed if not is_filler(word)]
    named = [entry for term in terms if not term.isalpha() and (entry := book.find(term))]
    if len(terms) == 1 and not named:
        # Among other words, a number that names no rule is more likely a distance.
        named = _sections(book, terms[0])
    named += [chapter for chapter in book.chapters if words(chapter.title) == typed]
    hits = {entry.id: Hit(entry) for entry in named}
    for hit in _by_words(book, typed[:_MAX_WORDS]):
        hits.setdefault(hit.entry.id, hit)
    return list(hits.values())


def _sections(book: Book, term: str) -> list[Article]:
    """The rulebook sections under a number: `20` has 20.3 and 20.4."""
    if not _NUMBER.fullmatch(term):
        return []
    section = "C" + term.removeprefix("c") + ("" if "." in term else ".")
    return [entry for entry in book.entries() if entry.id.startswith(section)]


def _by_words(book: Book, typed: Sequence[str]) -> list[Hit]:
    if len(typed) == 1 and is_filler(typed[0]):
        typed = words(typed[0].upper())  # Alone, `he` is high explosive.
    index = Index(book)
    terms = meanings_of(typed, index.vocabulary)
    pairs = list(pairwise(stem(word) for word in typed if not is_filler(word)))
    found = frozenset(root for term in terms for phrase in term for root in phrase)
    return [Hit(entry, found) for entry in index.ranked(terms, pairs)]
