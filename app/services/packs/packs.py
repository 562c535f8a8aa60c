"""Stored packs. Every change makes a new version, and a version never changes."""

import hashlib
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from cachetools import LRUCache, cached
from sqlmodel import Session, col, select

from app.errors import Code, Conflict, NotFound
from app.paths import SEED
from app.rules.army import Pack, parse_pack
from app.rules.army.fields import suggestion
from app.rules.spelling import name_key, sort_key
from app.services.core.access import Actor
from app.services.core.lookup import LARGEST_ID
from app.store.database import Database
from app.store.tables import PackVersion

DEFAULT_PACK = "starter-1944"


@dataclass(frozen=True)
class PackSummary:
    """One version of a pack, without its content."""

    id: str
    name: str
    version: int
    version_id: int
    created_at: datetime


def load_seed_packs(db: Database) -> None:
    """Store each shipped pack that has not been stored before. Later versions stay on top."""
    with db.read() as session:
        missing = [pack for pack in seed_packs() if _holding(session, pack) is None]
    if missing:
        with db.write() as session:
            for pack in missing:
                if _holding(session, pack) is None:  # Another worker may have been quicker.
                    _add_version(session, pack)


@cache
def seed_packs() -> tuple[Pack, ...]:
    files = sorted((SEED / "packs").glob("*.toml"))
    return tuple(parse_pack(file.read_text(encoding="utf-8")) for file in files)


def save_pack(db: Database, actor: Actor, pack: Pack, based_on: int | None = None) -> PackSummary:
    """Make this the latest version of its pack, unless it already is.

    `based_on` is the version that was edited. It must still be the latest.
    """
    actor.require_organiser()
    with db.write() as session:
        latest = next(iter(list_versions(session, pack.id)), None)
        if latest is None and based_on is not None:
            raise NotFound(f"{pack.name} has been deleted.")
        if latest and pack_of(session, latest.version_id) != pack:
            check_is_latest(latest, based_on)
        return make_latest(session, pack)


def revise_pack(
    db: Database, actor: Actor, pack_id: str, revise: Callable[[PackSummary, Pack], Pack]
) -> tuple[PackSummary, Pack]:
    """`revise` runs under the lock and is given the latest version, so no edit is lost."""
    actor.require_organiser()
    with db.write() as session:
        latest = find_version(session, pack_id)
        pack = revise(latest, pack_of(session, latest.version_id))
        if name_key(pack.name) != name_key(latest.name):
            check_name_is_free(session, pack.name)
        return make_latest(session, pack), pack


def check_name_is_free(session: Session, name: str) -> None:
    """A pack is chosen for an event by its name alone."""
    if any(name_key(name) == name_key(each.name) for each in latest_of_each(session)):
        raise Conflict(
            "There is already a pack of that name. Open it, or give this one another.",
            field="name",
            code=Code.NAME_TAKEN,
        )


def check_is_latest(latest: PackSummary, version: int | None) -> None:
    if version not in (None, latest.version):
        raise Conflict(
            f"Nothing was done, because {latest.name} has changed since you looked. "
            f"Check version {latest.version} first.",
            code=Code.STALE,
        )


def make_latest(session: Session, pack: Pack) -> PackSummary:
    versions = list_versions(session, pack.id)
    if not versions or pack_of(session, versions[0].version_id) != pack:
        _add_version(session, pack)
    return list_versions(session, pack.id)[0]


def keep_pack(session: Session, pack: Pack) -> PackVersion:
    """The version that holds an imported event's pack, added if there is none.

    The lists that were the latest stay so, as a further version, since new events start on them.
    """
    if kept := _holding(session, pack):
        return kept
    earlier = list_versions(session, pack.id)
    kept = _add_version(session, pack)
    if earlier:
        _add_version(session, pack_of(session, earlier[0].version_id))
    return kept


def list_packs(db: Database) -> list[PackSummary]:
    with db.read() as session:
        return latest_of_each(session)


def latest_of_each(session: Session) -> list[PackSummary]:
    """The latest version of each pack: the default first, then by name."""
    latest = {summary.id: summary for summary in reversed(list_versions(session))}
    return sorted(latest.values(), key=lambda pack: (pack.id != DEFAULT_PACK, sort_key(pack.name)))


def list_versions(session: Session, pack_id: str | None = None) -> list[PackSummary]:
    """The versions of one pack, or of all, newest first."""
    row = PackVersion
    query = select(row.pack_id, row.name, row.version, row.id).add_columns(col(row.created_at))
    if pack_id is not None:
        if not pack_id.isprintable():
            return []
        query = query.where(col(row.pack_id) == pack_id)
    found = session.connection().execute(query.order_by(col(row.version).desc()))
    return [PackSummary(*values) for values in found]


def latest_version(session: Session, pack_id: str) -> PackVersion:
    return session.get_one(PackVersion, find_version(session, pack_id).version_id)


def find_version(session: Session, pack_id: str, version: int | None = None) -> PackSummary:
    """That version, or the latest. Raises NotFound."""
    versions = list_versions(session, pack_id)
    if not versions:
        hint = suggestion(pack_id, {summary.id for summary in list_versions(session)})
        raise NotFound(f'There is no pack "{pack_id[:64]}".{hint}', field="pack")
    for summary in versions:
        if version in (None, summary.version):
            return summary
    raise NotFound(f"{versions[0].name} has no version {version}.")


def read_pack(db: Database, pack_id: str, version: int | None = None) -> tuple[PackSummary, Pack]:
    with db.read() as session:
        summary = find_version(session, pack_id, version)
        return summary, pack_of(session, summary.version_id)


def pack_of(session: Session, version_id: int) -> Pack:
    query = select(PackVersion.digest).where(PackVersion.id == version_id)
    digest = session.exec(query).first() if 0 < version_id <= LARGEST_ID else None
    if digest is None:
        raise NotFound("There is no such version of a pack.")
    return _parsed(session, version_id, digest)


# Keyed by content, so it stays right across several databases and after a restore.
@cached(LRUCache(32), key=lambda session, version_id, digest: digest, lock=threading.Lock())
def _parsed(session: Session, version_id: int, digest: str) -> Pack:
    return Pack.model_validate(session.get_one(PackVersion, version_id).content)


def pack_digest(pack: Pack) -> str:
    return hashlib.sha256(json.dumps(pack.data(), sort_keys=True).encode()).hexdigest()


def _holding(session: Session, pack: Pack) -> PackVersion | None:
    query = select(PackVersion).where(PackVersion.digest == pack_digest(pack))
    return session.exec(query.order_by(col(PackVersion.version).desc())).first()


def _add_version(session: Session, pack: Pack) -> PackVersion:
    versions = list_versions(session, pack.id)
    row = PackVersion(
        pack_id=pack.id,
        version=versions[0].version + 1 if versions else 1,
        name=pack.name,
        content=pack.data(),
        digest=pack_digest(pack),
    )
    session.add(row)
    session.flush()
    return row
