"""The code by which a player claims his entry on another server."""

from random import Random

LETTERS = "34679ACDEFGHJKMNPQRTUVWXY"
"""None is easily taken for another, in print or in handwriting."""
LENGTH = 6
PATTERN = f"^[{LETTERS}]{{{LENGTH}}}$"


def draw_code(dice: Random) -> str:
    return "".join(dice.choices(LETTERS, k=LENGTH))


def as_meant(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()
