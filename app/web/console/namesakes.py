"""What a judge is told when a new entry's name does not lead to one person (R1)."""

from collections.abc import Collection

from app.errors import Code, Conflict
from app.rules.spelling import name_key
from app.rules.words import listed
from app.services.club.register import Member
from app.services.club.regulars import find_regulars, unmatched
from app.store.database import Database
from app.web.console.desk import Desk


def bearers_among(regulars: Collection[Member], name: str) -> int:
    return sum(name_key(each.name) == name_key(name) for each in regulars)


def refuse_shared_name(db: Database, desk: Desk, name: str) -> None:
    """For a name that was sent before its regulars were on offer."""
    if (bearers := bearers_among(find_regulars(db, desk.actor, desk.slug, name), name)) > 1:
        raise Conflict(
            f"{bearers} regulars are called {name}. Choose one under the name, or press Add again "
            "for somebody new.",
            field="name",
            code=Code.NAME_TAKEN,
        )


def namesake_warnings(db: Database, desk: Desk, names: Collection[str]) -> list[str]:
    if not (found := unmatched(db, desk.actor, desk.slug, names)):
        return []
    return [
        f"Counted as new to the club, though the name is known: {listed(found, 12, '; ')}. "
        "The email address differs, or several people have the name. "
        "An organiser can merge them under People."
    ]
