"""Bring an event file in: as a new event, or over the copy that is here. All of it, or nothing."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.errors import Code, Conflict, Problem
from app.files.event import EventFile
from app.rules.event import LogAction
from app.rules.words import counted, listed
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import Change, change, change_within
from app.services.core.loading import load_state
from app.services.core.lookup import find_event
from app.services.core.postings import post_messages
from app.services.events.comparison import Comparison, compare
from app.services.events.event_export import event_file
from app.services.events.events import free_slug, snapshot_first
from app.services.events.file_checks import checked_file
from app.services.events.file_rows import write_rows
from app.services.packs.packs import keep_pack
from app.store.database import Database
from app.store.tables import Event

_MOST_NAMED = 50


@dataclass(frozen=True)
class Update:
    """What a file would do to one copy of its event."""

    event: Event
    comparison: Comparison


def import_event(db: Database, actor: Actor, data: bytes) -> Event:
    """Nobody has a private link to the new event until he claims one, or cards are printed."""
    actor.require_organiser()
    file, pack = checked_file(data)
    with db.write() as session:
        event = Event(
            slug=free_slug(session, file.slug or file.name),
            name=file.name,
            seed=int(file.seed),
            pack_version_id=keep_pack(session, pack).id,
            revision=1,
            created_at=file.created_at,
            imported=True,
        )
        session.add(event)
        session.flush()
        write_rows(session, event, file)
        Change(session, actor, event).log(
            LogAction.EVENT_IMPORT, f"Imported {event.name} from a file"
        )
    return event


def preview_updates(
    db: Database, actor: Actor, data: bytes, slug: str | None = None
) -> list[Update]:
    """For that event or else for each copy that is here, any that is away first."""
    actor.require_organiser()
    file, _ = checked_file(data)
    with db.read() as session:
        copies = select(Event).filter_by(seed=int(file.seed), created_at=file.created_at)
        copies = copies.where(~col(Event.friendly)).order_by(col(Event.away).desc(), col(Event.id))
        events = [find_event(session, slug)] if slug else session.exec(copies).all()
        return [Update(event, _compared(session, event, file)) for event in events]


def update_from_file(
    db: Database,
    actor: Actor,
    slug: str,
    data: bytes,
    *,
    force: bool = False,
    seen: str | None = None,
    away: bool = False,
) -> Update:
    """`seen` is the mark of the losses that the caller has read and accepted."""
    actor.require_organiser()
    file, pack = checked_file(data)

    def checked(session: Session) -> Update:
        event = find_event(session, slug)
        comparison = _compared(session, event, file)
        marks.check_seen(seen, comparison.mark, event.name)
        if comparison.lost and not (force or seen):
            raise _would_lose(comparison.lost)
        return Update(event, comparison)

    with db.read() as session:
        kept = checked(session).event
    snapshot_first(db, slug, "updated")
    with db.write() as session:
        update = checked(session)
        event, lost = update.event, update.comparison.lost
        if event.revision != kept.revision:
            db.snapshots.begin(f"{slug} updated")  # It changed while the first was written.
        with change_within(db, session, actor, event.id) as current:
            event.pack_version_id, event.away = keep_pack(session, pack).id, away
            write_rows(session, event, file)
            losing = f", losing {counted(len(lost), 'change')} made here" if lost else ""
            current.log(
                LogAction.EVENT_IMPORT,
                f"Updated {event.name} from a file{losing}",
                before={"text": lost[:_MOST_NAMED]} if lost else None,
            )
            post_messages(session, event)
    return update


def set_away(db: Database, actor: Actor, slug: str, *, away: bool) -> None:
    actor.require_organiser()
    with change(db, actor, slug) as current:
        if current.event.away != away:
            current.event.away = away
            current.log(LogAction.EVENT_AWAY, f"Marked this copy as {'away' if away else 'back'}")


def _compared(session: Session, event: Event, file: EventFile) -> Comparison:
    if file.identity != event.identity:
        raise Conflict(
            f"This is the file of another event, {file.name}, so {event.name} was not updated.",
            code=Code.OTHER_EVENT,
        )
    return compare(event_file(session, load_state(session, event)), file)


def _would_lose(lost: list[str]) -> Conflict:
    return Conflict(
        f"This copy has {counted(len(lost), 'change')} that the file lacks, which would be lost: "
        f"{listed(lost, most=5, separator='; ')}. To update it all the same, add ?force=true.",
        [Problem("", each) for each in lost[:_MOST_NAMED]],
        code=Code.CHANGES_LOST,
    )
