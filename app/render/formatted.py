"""An organiser's Markdown. HTML in it stays text, and it can show no picture."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_HEADING_LEVELS = {"h1": "h2", "h2": "h3"}
"""The page has its own first level."""


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    options = {"html": False, "breaks": True, "linkify": True}
    return MarkdownIt("commonmark", options).enable("linkify").disable("image")


@lru_cache(maxsize=64)
def as_html(text: str) -> Markup:
    markdown = _markdown()
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = _HEADING_LEVELS.get(token.tag, "h4")
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))


def as_paragraphs(text: str) -> list[dict[str, Any]]:
    """For print: each with its depth in lists, its bullet or number, and its runs of text."""
    paragraphs = []
    depth, mark, heading = 0, "", False
    for token in _markdown().parse(text):
        if token.type.startswith("list_item"):
            depth += token.nesting
            mark = (f"{token.info}." if token.info else "•") * (token.nesting > 0)
        elif token.type.startswith("heading"):
            heading = token.nesting > 0
        elif token.content:
            runs = (
                list(_runs(token.children)) if token.children else [(token.content, False, False)]
            )
            paragraphs.append({"depth": depth, "mark": mark, "heading": heading, "runs": runs})
            mark = ""
    return paragraphs


def _runs(tokens: list["Token"]) -> Iterator[tuple[str, bool, bool]]:
    """Each text, whether it is bold, and whether it is stressed. A link gives its address."""
    opened, address = {"strong": 0, "em": 0}, None
    for token in tokens:
        if token.tag in opened:
            opened[token.tag] += token.nesting
        elif token.type == "link_open":
            address = None if token.info == "auto" else token.attrs["href"]
        elif token.type == "link_close":
            yield f" ({address})" * bool(address), False, False
        else:
            yield (
                "\n" if token.tag == "br" else token.content,
                opened["strong"] > 0,
                opened["em"] > 0,
            )
