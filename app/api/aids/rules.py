"""The rule book and its search."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from app.aids.desk import MAX_QUERY, Article, Chapter, search
from app.api.deps import Db
from app.api.examples import example_answer
from app.api.problems import responses
from app.services.aids.rules_desk import open_desk

router = APIRouter(prefix="/aids/rules", tags=["Aids"])

EventSlug = Annotated[
    str | None,
    Query(max_length=200, description="Keep to this event's game, and add its judges' rulings."),
]

_RULE = Article(id="B1", title="Two battalions each", text="A player enters two battalions…")
_CHAPTER = Chapter(id="B", title="Battalions", credit="By Thomas J. Thomas…", rules=[_RULE])


class RuleBook(BaseModel):
    chapters: list[Chapter]


class SearchResults(BaseModel):
    results: list[Article]


@router.get(
    "",
    summary="Read the whole rule book",
    responses=responses(404) | example_answer({"chapters": [_CHAPTER]}),
)
def read_rules(db: Db, event: EventSlug = None) -> RuleBook:
    return RuleBook(chapters=list(open_desk(db, event).book.chapters))


@router.get(
    "/search",
    summary="Search the rules",
    responses=responses(404) | example_answer({"results": [_RULE]}),
)
def search_rules(
    db: Db,
    q: Annotated[str, Query(max_length=MAX_QUERY, examples=["two batalions", "B1", "10.2"])],
    event: EventSlug = None,
) -> SearchResults:
    """By number or by word, best first. Typos, plurals and unfinished words are forgiven."""
    return SearchResults(results=[hit.entry for hit in search(open_desk(db, event).book, q)])
