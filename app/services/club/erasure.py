"""Erase a person (R2). His games still count."""

import logging
import re
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from sqlalchemy import delete, func, or_, update
from sqlmodel import Session, col, select

from app.errors import Refusal
from app.rules.event import LogAction
from app.rules.spelling import name_key
from app.services.club.merging import mark_of
from app.services.club.register import Member, find_member
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import change_within
from app.store.database import Database
from app.store.tables import (
    Adjustment,
    Announcement,
    ArmyList,
    Credential,
    Delivery,
    Event,
    FormReceipt,
    Game,
    JudgeCall,
    LogEntry,
    PeopleChange,
    Person,
    Player,
    Prize,
    Round,
    Ruling,
    Scenario,
    Webhook,
)
from app.store.tables.players import new_door_code

logger = logging.getLogger("adjutant")

_PROSE: dict[Any, tuple[str, ...]] = {
    Adjustment: ("reason",),
    Announcement: ("text",),
    Game: ("reason", "dispute"),
    JudgeCall: ("note",),
    LogEntry: ("actor", "summary", "before", "after"),
    Prize: ("title",),
    Round: ("note",),
    Ruling: ("title", "text"),
}
"""By table, the columns where a name may have been written."""
_PROSE_KEYS = {
    "name",
    "club",
    "players",
    "games",
    "bye",
    "reason",
    "dispute",
    "title",
    "text",
    "details",
    "description",
    "venue",
    "questions",
}
"""In stored JSON. Other keys hold seats and statuses, which a very short name could match."""
_LISTS_NAMES = (LogAction.PLAYER_IMPORT, LogAction.PLAYER_REMOVE_MANY)
_ROUND_1 = re.compile("Round 1 (paired|drafted|published)")
"""`core/turnout.py` reads these, whatever anybody is called."""


class _Eraser:
    """Replaces whole words, but leaves alone a longer name that is somebody else's."""

    def __init__(self, replacements: dict[str, str], others: Iterable[str]) -> None:
        self._new = {old.casefold(): new for old, new in replacements.items()}
        longer = [name for name in others if any(old in name.casefold() for old in self._new)]
        self._new |= dict.fromkeys((name.casefold() for name in longer), "")
        # One word in small letters, such as "will", is more likely a word than a name.
        choices = (
            f"(?i:{re.escape(each)})" if " " in each or "@" in each else re.escape(each)
            for each in sorted({*replacements, *longer}, key=len, reverse=True)
        )
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)")

    def __call__(self, value: Any, *, prose: bool = True) -> Any:
        if isinstance(value, dict):
            return {key: self(each, prose=key in _PROSE_KEYS) for key, each in value.items()}
        if isinstance(value, list):
            return [self(each, prose=prose) for each in value]
        if isinstance(value, str) and prose and not _ROUND_1.fullmatch(value):
            return self._pattern.sub(lambda m: self._new.get(m[0].casefold()) or m[0], value)
        return value

    def clean(self, rows: Iterable[Any], *columns: str) -> None:
        for row in rows:
            for column in columns:
                if (cleaned := self(getattr(row, column))) != getattr(row, column):
                    setattr(row, column, cleaned)


def erase(db: Database, actor: Actor, person_id: int, seen: str | None = None) -> int:
    """Returns the person's id. His private links stop working."""
    actor.require_organiser()
    with db.write() as session:
        member = find_member(session, person_id)
        if member.erased:
            return member.id
        marks.check_seen(seen, mark_of(member), "the list of his entries")
        ids = [entry.player_id for entry in member.entries]
        logged = session.exec(select(LogEntry).where(col(LogEntry.player_id).in_(ids))).all()
        names = member.names | _earlier(logged, "name")
        clubs = {entry.club for entry in member.entries if entry.club} | _earlier(logged, "club")
        label = _free_label(session, member)
        replacements = dict.fromkeys(names, label)
        replacements |= {
            each: "(erased)" for e in member.entries if len(each := e.contact or "") > 5
        }
        replacements |= dict.fromkeys(member.emails, "(erased)")

        _forget_details(session, ids, logged, label)
        for entry in member.entries:
            with change_within(db, session, actor, entry.event_id) as current:
                _clean_event(session, current.event, replacements, entry.player_id, clubs)
                current.log(LogAction.PERSON_ERASE, f"Erased {label}", player_id=entry.player_id)
        full_names = {name: label for name in names if " " in name}
        for event_id in _naming(session, full_names) - member.events:
            with change_within(db, session, actor, event_id) as current:
                _clean_event(session, current.event, full_names)
        # A form's stored answer may greet him. One that is sent again is still not acted on twice.
        session.exec(update(FormReceipt).values(answer=None))
        session.get_one(Person, member.id).erased = True
        session.add(
            PeopleChange(actor=actor.name, kind="erase", source=member.id, target=member.id)
        )
    try:
        db.compact()
    except Refusal as refusal:
        logger.warning(
            "The database's free pages may still hold an erased name. %s", refusal.message
        )
    return member.id


def _earlier(logged: Iterable[LogEntry], key: str) -> set[str]:
    own = (e for e in logged if e.action in (LogAction.PLAYER_REGISTER, LogAction.PLAYER_UPDATE))
    values = (facts.get(key) for entry in own for facts in (entry.before, entry.after) if facts)
    return {value for value in values if value and isinstance(value, str)}


def _free_label(session: Session, member: Member) -> str:
    taken = select(Player.name_key).where(
        col(Player.name_key).startswith(name_key("Former player"))
    )
    keys = set(session.exec(taken))
    labels = (f"Former player {number}" for number in count(member.id))
    return next(label for label in labels if name_key(label) not in keys)


def _forget_details(
    session: Session, ids: list[int], logged: Iterable[LogEntry], label: str
) -> None:
    for player in session.exec(select(Player).where(col(Player.id).in_(ids))).all():
        player.name, player.name_key, player.shares_contact = label, name_key(label), False
        player.club = player.contact = player.visitor = None
        player.answers, player.door_code = {}, new_door_code()
    for entry in logged:
        entry.before, entry.after = (
            facts | {"club": None} if facts and "club" in facts else facts
            for facts in (entry.before, entry.after)
        )
    session.exec(delete(Credential).where(col(Credential.player_id).in_(ids)))
    session.exec(delete(JudgeCall).where(col(JudgeCall.player_id).in_(ids)))


def _clean_event(
    session: Session,
    event: Event,
    replacements: dict[str, str],
    player_id: int | None = None,
    clubs: Collection[str] = (),
) -> None:
    others = session.exec(select(Player).where(Player.event_id == event.id)).all()
    # A club that others here belong to is theirs too. It goes only from what is said of him.
    shared = {name_key(player.club) for player in others if player.club}
    own_clubs = {club: "a club" for club in clubs if name_key(club) not in shared}
    names = [player.name for player in others]
    eraser = _Eraser(replacements | own_clubs, names)
    for table, columns in _PROSE.items():
        eraser.clean(session.exec(select(table).filter_by(event_id=event.id)).all(), *columns)
    eraser.clean([event], "settings")
    for other in (player for player in others if player.answers):
        other.answers = {eraser(asked): eraser(said) for asked, said in other.answers.items()}
    waiting = select(Delivery).join(Webhook).where(Webhook.event_id == event.id)
    eraser.clean(session.exec(waiting).all(), "data")
    if player_id is None:
        return
    his = or_(col(Game.a_id) == player_id, col(Game.b_id) == player_id)
    lists = session.exec(select(ArmyList).filter_by(player_id=player_id)).all()
    eraser.clean(lists, "selection", "battalion")
    eraser.clean(session.exec(select(Scenario).join(Game).where(his)).all(), "battalions")
    for delivery in session.exec(waiting):
        delivery.data = _without_club(delivery.data, player_id)
    if clubs:
        of_club = _Eraser(dict.fromkeys(clubs, "one club"), names)
        of_club.clean(session.exec(select(Game).where(his)).all(), "reason")
        swaps = select(LogEntry).filter_by(event_id=event.id, action=LogAction.ROUND_SWAP)
        label = next(player.name for player in others if player.id == player_id)
        of_club.clean((e for e in session.exec(swaps).all() if label in e.summary), "summary")


def _without_club(data: Any, player_id: int) -> Any:
    """A webhook's message, in which he stands with his id."""
    if isinstance(data, list):
        return [_without_club(each, player_id) for each in data]
    if not isinstance(data, dict):
        return data
    if "club" in data:
        return data | {"club": None} if data["id"] == player_id else data
    return {key: _without_club(each, player_id) for key, each in data.items()}


def _naming(session: Session, names: Collection[str]) -> set[int]:
    """Events whose log may name him though he has no entry, as when one was removed."""
    if not names:
        return set()
    summary = func.lower(LogEntry.summary)
    named = or_(*(summary.contains(func.lower(name)) for name in names))
    found = set(session.exec(select(LogEntry.event_id).where(named).distinct()))
    for entry in session.exec(select(LogEntry).where(col(LogEntry.action).in_(_LISTS_NAMES))):
        if any(name in str((entry.before or entry.after or {}).get("players")) for name in names):
            found.add(entry.event_id)
    namesakes = select(Player.event_id).where(col(Player.name_key).in_([*map(name_key, names)]))
    return found - set(session.exec(namesakes))
