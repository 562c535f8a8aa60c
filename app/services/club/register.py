"""Everybody with his entries, for an organiser or a judge. It holds contact details."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from sqlmodel import Session, col, select

from app.errors import NotFound
from app.rules.club.likeness import Likeness, drawers, email_in, likeness
from app.rules.club.naming import naming_entry
from app.rules.event import PlayerStatus
from app.rules.spelling import is_found, name_key, sort_key
from app.services.core.access import Actor
from app.services.core.lookup import row_by_id
from app.services.core.reading import read_event_as_judge
from app.store.database import Database
from app.store.tables import Event, PeopleChange, Person, Player, Tie

_FULLEST_DRAWER = 12
"""Beyond so many with names alike, as in a flood of entries, only the first are compared."""


class Entry(NamedTuple):
    person: int
    moved: bool
    erased: bool
    player_id: int
    name: str
    club: str | None
    contact: str | None
    event_id: int
    slug: str
    event_name: str
    listed: bool | None
    """None in an event that is older than the setting."""


@dataclass(frozen=True)
class Member:
    id: int
    entries: list[Entry]
    """Newest first."""

    @property
    def latest(self) -> Entry:
        """The one that he is named after."""
        return naming_entry(self.entries)

    @property
    def name(self) -> str:
        return self.latest.name

    @property
    def erased(self) -> bool:
        return self.entries[0].erased

    @property
    def events(self) -> set[int]:
        return {entry.event_id for entry in self.entries}

    @property
    def emails(self) -> set[str]:
        return set(filter(None, (email_in(entry.contact) for entry in self.entries)))

    @property
    def clubs(self) -> set[str]:
        return {name_key(entry.club) for entry in self.entries if entry.club}

    @property
    def names(self) -> set[str]:
        return {entry.name for entry in self.entries}


@dataclass(frozen=True)
class NearMatch:
    newer: Member
    older: Member
    likeness: Likeness | None
    """None if only their email address is the same."""

    @property
    def same_email(self) -> bool | None:
        """None unless both have one."""
        own, other = self.newer.emails, self.older.emails
        return bool(own & other) if own and other else None

    @property
    def same_club(self) -> bool:
        return bool(self.newer.clubs & self.older.clubs)


def members_in(session: Session, *ids: int) -> dict[int, Member]:
    """These people, or else everybody."""
    settings: Any = Event.settings
    query = select(Tie.person_id, Tie.moved, Person.erased, Player.id).add_columns(
        *(col(each) for each in (Player.name, Player.club, Player.contact)),
        *(col(each) for each in (Event.id, Event.slug, Event.name)),
        settings["listed"].as_boolean(),
    )
    query = (
        query.select_from(Tie).join(Person).join(Player).join(Event, col(Event.id) == Tie.event_id)
    )
    query = query.where(col(Tie.person_id).in_(ids)) if ids else query
    entries: defaultdict[int, list[Entry]] = defaultdict(list)
    for row in session.connection().execute(query.order_by(col(Player.id).desc())):
        entries[row[0]].append(Entry(*row))
    return {id_: Member(id_, own) for id_, own in entries.items()}


def present_id(session: Session, person_id: int) -> int:
    """Whom a person has become, by any number of merges."""
    person = row_by_id(session, Person, person_id)
    if person is None:
        raise NotFound(f"There is no person {person_id}.")
    while person.merged_into:
        person = session.get_one(Person, person.merged_into)
    return person.id


def read_present_id(db: Database, person_id: int) -> int:
    with db.read() as session:
        return present_id(session, person_id)


def find_member(session: Session, person_id: int) -> Member:
    id_ = present_id(session, person_id)
    if member := members_in(session, id_).get(id_):
        return member
    raise NotFound(f"There is no person {person_id}.")


def read_member(db: Database, actor: Actor, person_id: int) -> Member:
    actor.require_organiser()
    with db.read() as session:
        return find_member(session, person_id)


def read_members(db: Database, actor: Actor) -> dict[int, Member]:
    actor.require_organiser()
    with db.read() as session:
        return members_in(session)


def called(members: list[Member], typed: str) -> list[Member]:
    """By any of their names, in order of name."""
    found = [each for each in members if any(is_found(typed, name) for name in each.names)]
    return sorted(found, key=lambda member: sort_key(member.name))


def near_matches(db: Database, members: dict[int, Member]) -> list[NearMatch]:
    """Those who may be one person, likeliest first. Two who were in one event cannot be."""
    with db.read() as session:
        told = select(PeopleChange.source, PeopleChange.target).where(
            col(PeopleChange.kind).in_(("apart", "move")), ~col(PeopleChange.undone)
        )
        apart = {tuple(sorted(pair)) for pair in session.exec(told)}
    filed: defaultdict[str, list[int]] = defaultdict(list)
    for id_, member in sorted(members.items()):
        for drawer in () if member.erased else member.emails.union(*map(drawers, member.names)):
            filed[drawer].append(id_)
    pairs = {pair for ids in filed.values() for pair in combinations(ids[:_FULLEST_DRAWER], 2)}
    order, found = [*Likeness, None], []
    for older, newer in ((members[a], members[b]) for a, b in sorted(pairs - apart)):
        alike = (likeness(one, other) for one in older.names for other in newer.names)
        match = NearMatch(newer, older, min(alike, key=order.index))
        if (match.likeness or match.same_email) and not older.events & newer.events:
            found.append(match)
    return sorted(found, key=lambda m: (not m.same_email, not m.same_club, order.index(m.likeness)))


def alikes(db: Database, members: dict[int, Member], member: Member) -> list[Member]:
    """The others of his near matches."""
    pairs = ({each.older.id, each.newer.id} for each in near_matches(db, members))
    return [members[id_] for pair in pairs if member.id in pair for id_ in pair - {member.id}]


def still_playing(db: Database, actor: Actor, member: Member) -> list[Entry]:
    """His entries that may yet be paired."""
    states = ((each, read_event_as_judge(db, actor, each.slug)) for each in member.entries)
    return [
        entry
        for entry, state in states
        if not state.champion and state.player(entry.player_id).status != PlayerStatus.DROPPED
    ]
