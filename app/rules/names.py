"""Names and short texts as people type them."""

from typing import Annotated

from pydantic import AfterValidator, Field

from app.rules.spelling import tidy

NAME_LIMIT = 80
CONTACT_LIMIT = 200
NOTE_LIMIT = 500
FORMATTED_LIMIT = 10_000
MOST_ANSWERS = 20


def _tidied(limit: int, *, required: bool = False) -> AfterValidator:
    """Composing can lengthen a text, and what is stored must pass again when it is read."""

    def check(typed: str) -> str:
        text = tidy(typed)
        if required and not text:
            raise ValueError("must not be blank")
        if len(text) > limit:
            raise ValueError(f"must be at most {limit} characters, counting accents")
        return text

    return AfterValidator(check)


def _in_lines(typed: str) -> str:
    """Indents mean something in Markdown, so they stay."""
    lines = typed.expandtabs(4).splitlines()
    text = "\n".join(" " * (len(x) - len(x.lstrip(" "))) + tidy(x) for x in lines).strip()
    if len(text) > FORMATTED_LIMIT:
        raise ValueError(f"must be at most {FORMATTED_LIMIT:,} characters")
    return text


Name = Annotated[
    str, Field(min_length=1, max_length=NAME_LIMIT), _tidied(NAME_LIMIT, required=True)
]
Line = Annotated[str, Field(max_length=CONTACT_LIMIT), _tidied(CONTACT_LIMIT)]
Label = Annotated[str, Field(max_length=NAME_LIMIT), _tidied(NAME_LIMIT)]
"""A short text that may be empty."""
Reason = Annotated[
    str, Field(min_length=1, max_length=NOTE_LIMIT), _tidied(NOTE_LIMIT, required=True)
]
Note = Annotated[str, Field(max_length=NOTE_LIMIT), _tidied(NOTE_LIMIT)]
Contact = Line
FormattedText = Annotated[str, Field(max_length=2 * FORMATTED_LIMIT), AfterValidator(_in_lines)]
"""Markdown. A browser sends each line end as two characters."""
Answers = Annotated[dict[Name, Note], Field(max_length=MOST_ANSWERS)]
