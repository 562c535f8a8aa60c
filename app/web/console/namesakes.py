"""What a judge is told when a new entry could not be tied to the person of its name."""

from collections.abc import Collection

from app.rules.words import listed
from app.services.club.regulars import unmatched
from app.store.database import Database
from app.web.console.desk import Desk


def namesake_warnings(db: Database, desk: Desk, names: Collection[str]) -> list[str]:
    if not (found := unmatched(db, desk.actor, desk.slug, names)):
        return []
    return [
        f"Counted as new to the club, though the name is known: {listed(found, 12, '; ')}. "
        "The email address differs, or several people have the name. "
        "An organiser can merge them under People."
    ]
