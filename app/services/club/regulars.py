"""Entering somebody who has played before: by a judge's search, or from his own device."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.errors import Invalid, NotFound
from app.rules.army import Selection
from app.rules.spelling import name_key
from app.rules.terms import Side
from app.services.club.register import Member, called, find_member, members_in
from app.services.core.access import Actor
from app.services.core.reading import read_event_as_judge
from app.services.core.state import EventState
from app.services.entries.army_lists import legal_battalion, lists_of
from app.services.entries.players import NewPlayer, Registration, register
from app.services.packs.packs import pack_of
from app.store.database import Database
from app.store.tables import Player, Tie

MOST_OFFERED = 6


@dataclass(frozen=True)
class LastEntry:
    person: int
    name: str
    club: str | None
    lists: dict[Side, Selection]
    """Those that are legal in the new event."""


def find_regulars(db: Database, actor: Actor, slug: str, typed: str) -> list[Member]:
    """Those not yet in this event, most regular first."""
    state = read_event_as_judge(db, actor, slug)
    if len(typed.strip()) < 2:
        return []
    entered = set(state.people.values())
    with db.read() as session:
        members = [_as_known_to(actor, each) for each in members_in(session).values()]
    free = [each for each in members if each.entries and not each.erased and each.id not in entered]
    return sorted(called(free, typed.strip()), key=lambda each: -len(each.entries))[:MOST_OFFERED]


def regular_named(db: Database, actor: Actor, slug: str, name: str) -> int | None:
    """The one person, not yet in this event, who has gone by exactly this name."""
    entered = set(read_event_as_judge(db, actor, slug).people.values())
    with db.read() as session:
        bearers = select(Tie.person_id).join(Player).where(Player.name_key == name_key(name))
        if len(people := set(session.exec(bearers))) != 1 or people & entered:
            return None
        member = _as_known_to(actor, find_member(session, people.pop()))
    is_his = member.entries and not member.erased and name_key(member.name) == name_key(name)
    return member.id if is_his else None


def unmatched(db: Database, actor: Actor, slug: str, names: Collection[str]) -> list[str]:
    """Those of these entrants who became new people, although somebody else has the name (R1)."""
    event = read_event_as_judge(db, actor, slug).event
    with db.read() as session:
        keys = col(Player.name_key).in_([name_key(name) for name in names])
        bearers = set(session.exec(select(Tie.person_id).join(Player).where(keys)))
        members = members_in(session, *bearers).values() if bearers else []
    new = {name_key(each.name) for each in members if each.events == {event.id}}
    others = (_as_known_to(actor, each) for each in members if event.id not in each.events)
    known = {name_key(name) for each in others for name in each.names}
    return [name for name in names if name_key(name) in new and name_key(name) in known]


def add_regular(
    db: Database, actor: Actor, slug: str, person_id: int, typed: NewPlayer
) -> Registration:
    """With his club, unless one was typed. Lists and contact come only from the actor's events."""
    state = read_event_as_judge(db, actor, slug)
    with db.read() as session:
        member = _as_known_to(actor, find_member(session, person_id))
        if member.erased or not member.entries:
            raise NotFound("That person has been erased or removed. Add him by name.")
        entry = member.latest
        own = actor.judges(entry.event_id)
        judged = (each for each in member.entries if actor.judges(each.event_id))
        brought = (_legal_lists(session, state, each.player_id) for each in judged)
        lists = next(filter(None, brought), {})  # He may have played without lists since.
    known: dict[str, object] = {str(side): each for side, each in lists.items()}
    known |= {"name": entry.name, "club": typed.club or entry.club}
    known["contact"] = entry.contact if own else None
    return register(db, actor, slug, typed.model_copy(update=known), person=member.id)


def last_entry(db: Database, state: EventState, player_id: int) -> LastEntry | None:
    """Of an entry whose private link the caller has shown."""
    with db.read() as session:
        found = session.exec(select(Player, Tie.person_id).join(Tie).filter_by(player_id=player_id))
        for player, person in found.all():
            return LastEntry(
                person, player.name, player.club, _legal_lists(session, state, player.id)
            )
    return None


def _as_known_to(actor: Actor, member: Member) -> Member:
    shown = [e for e in member.entries if e.listed is not False or actor.judges(e.event_id)]
    return Member(member.id, shown)


def _legal_lists(session: Session, state: EventState, player_id: int) -> dict[Side, Selection]:
    pack, legal = pack_of(session, state.event.pack_version_id), {}
    for side, registered in lists_of(session, player_id).items():
        try:
            legal_battalion(pack, side, registered.selection)
        except Invalid:
            continue
        legal[side] = registered.selection
    return legal if state.settings.has_battalions else {}
