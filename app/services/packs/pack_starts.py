"""Starting a pack of one's own: an empty one, or a copy."""

from sqlmodel import Session

from app.rules.army import Addition, BaseBattalion, Pack
from app.rules.army.edits import new_id
from app.services.core.access import Actor
from app.services.packs.packs import (
    PackSummary,
    check_name_is_free,
    find_version,
    list_versions,
    make_latest,
    pack_of,
    seed_packs,
)
from app.store.database import Database


def start_pack(db: Database, actor: Actor, name: str) -> PackSummary:
    actor.require_organiser()
    with db.write() as session:
        check_name_is_free(session, name)
        id = _free_id(session, name)
        empty = Pack(format=1, id=id, name=name, nations=(), divisions=(), battalions=())
        return make_latest(session, empty)


def copy_pack(db: Database, actor: Actor, pack_id: str, version: int, name: str) -> PackSummary:
    """The starter's note stays behind, since it stops being true as the copy is edited."""
    actor.require_organiser()
    with db.write() as session:
        pack = pack_of(session, find_version(session, pack_id, version).version_id)
        check_name_is_free(session, name)
        note = "" if has_starter_note(pack) else pack.note
        own = {"id": _free_id(session, name), "name": name, "note": note}
        return make_latest(session, pack.model_copy(update=own))


def has_starter_note(pack: Pack) -> bool:
    return any(pack.note == starter.note for starter in seed_packs())


def left_from_starter(pack: Pack) -> dict[str, set[str]]:
    """By section, the ids of records whose invented figures nothing else in the pack owns up to."""
    if has_starter_note(pack):
        return {}
    left: dict[str, set[str]] = {}
    for section in ("battalions", "upgrades", "attachments"):
        shipped = {each.id: each for starter in seed_packs() for each in getattr(starter, section)}
        for record in getattr(pack, section):
            if record.id in shipped and _figures(record) == _figures(shipped[record.id]):
                left.setdefault(section, set()).add(record.id)
    return left


def _figures(record: BaseBattalion | Addition) -> dict[str, object]:
    return {key: value for key, value in record if key not in ("name", "note", "division")}


def _free_id(session: Session, name: str) -> str:
    return new_id(name, {each.id for each in list_versions(session)})
