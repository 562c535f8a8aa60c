"""Which packs an event can play with."""

from dataclasses import dataclass

from app.errors import Invalid
from app.rules.army import Pack
from app.rules.army.progress import missing_sides
from app.rules.terms import Side
from app.services.packs.packs import PackSummary, latest_of_each, pack_of
from app.store.database import Database


@dataclass(frozen=True)
class Readiness:
    summary: PackSummary
    playable: bool
    missing_sides: list[Side]
    """A pack that lacks one side can be played with, if players type that side in (B10)."""


def is_playable(pack: Pack) -> bool:
    return bool(pack.battalions)


def check_playable(pack: Pack, field: str | None = None) -> None:
    if not is_playable(pack):
        raise Invalid(f"{pack.name} has no battalions yet, so no event can use it.", field=field)


def readiness(summary: PackSummary, pack: Pack) -> Readiness:
    return Readiness(summary, is_playable(pack), missing_sides(pack))


def list_readiness(db: Database) -> list[Readiness]:
    """Of the latest version of each pack."""
    with db.read() as session:
        packs = latest_of_each(session)
        return [readiness(each, pack_of(session, each.version_id)) for each in packs]


def playable_packs(db: Database) -> list[Readiness]:
    return [each for each in list_readiness(db) if each.playable]
