"""Register a player, change his entry, and remove it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import func, or_
from sqlmodel import col, select

from app.errors import Code, Conflict, Invalid
from app.rules.army import Selection
from app.rules.event import MOST_PLAYERS, LogAction, PlayerStatus
from app.rules.event.declared import Declaration
from app.rules.names import Answers, Contact, Label, Name
from app.rules.spelling import name_key
from app.rules.terms import SIDES
from app.rules.words import day_in_words
from app.services.core import marks
from app.services.core.access import Actor, player_actor
from app.services.core.change import Change, change
from app.services.core.loading import load_state
from app.services.core.lookup import find_player, has_rounds
from app.services.core.tokens import issue_token
from app.services.entries.army_lists import Lists, has_late_lists, lists_of, save_lists
from app.services.entries.desk import record_answers, record_paid, with_answers
from app.services.entries.places import (
    Places,
    check_room,
    fill_places,
    record_check_in,
    refuse_second_stand_by,
)
from app.services.entries.shares import check_share_of_entries, check_share_of_log
from app.services.entries.ties import tie_entries, tie_renamed
from app.store.database import Database
from app.store.tables import Game, Player, Round, utc_now

_JUDGES_FIELDS = {"stand_by", "fixed_table", "paid"}
_LOGGED_FIELDS = ("name", "club", "side", "shares_contact", "stand_by", "fixed_table")


class _Details(BaseModel):
    model_config = ConfigDict(extra="forbid")

    club: Label | None = None
    contact: Contact | None = Field(None, description="Seen only by judges and the player.")
    shares_contact: bool = Field(False, description="Show it to his opponents in a league (L5).")
    side: Declaration = Field("either", description="Binding where sides are declared (P12).")
    axis: Selection | None = None
    allied: Selection | None = None
    stand_by: bool = Field(False, description="Plays whoever has the bye (P9). Set by a judge.")
    fixed_table: int | None = Field(
        None, ge=1, le=MOST_PLAYERS, description="Always plays here. Set by a judge."
    )
    paid: bool = Field(False, description="Set by a judge.")
    answers: Answers = Field(
        {}, description="By question, and as private as `contact`. An empty one is removed."
    )


class NewPlayer(_Details):
    name: Name


class PlayerChanges(_Details):
    """Only the fields that are given change. A null list, club or contact removes it."""

    name: Name | None = None


@dataclass(frozen=True)
class Registration:
    player: Player
    token: str
    """For the private link. It cannot be looked up again."""


def register(
    db: Database,
    actor: Actor,
    slug: str,
    new: NewPlayer,
    visitor: str = "",
    person: int | None = None,
) -> Registration:
    """`person` is who he is known to be. It counts only if that person has gone by this name."""
    with change(db, actor, slug, anyone=True) as current:
        if not current.by_judge:
            _check_registration_is_open(current)
            check_share_of_entries(current, visitor)
        if new.stand_by or new.fixed_table or new.paid:
            actor.require_judge(current.event.id)
        _refuse_taken_name(current, new.name)
        [player] = add_players(current, [new], None if current.by_judge else visitor, person)
        if new.stand_by:
            refuse_second_stand_by(current, player)
        if not actor.known:
            current.actor = player_actor(player)
        waits = " on the waiting list" if player.status == PlayerStatus.WAITING else ""
        current.log(
            LogAction.PLAYER_REGISTER,
            f"{player.name} registered{waits}",
            after={"name": player.name, "club": player.club, "status": player.status},
            player_id=player.id,
        )
        save_lists(current, player, {side: s for side in SIDES if (s := getattr(new, side))})
        if not actor.known and _is_walk_in(current):
            record_check_in(current, player, present=True)
        token = issue_token(current.session, "player", player_id=player.id)
    return Registration(player, token)


def add_players(
    current: Change,
    entries: Sequence[NewPlayer],
    visitor: str | None = None,
    person: int | None = None,
) -> list[Player]:
    """Add people whose names are known to be free, without their lists. The caller logs it."""
    session, event = current.session, current.event
    entered, last_number = session.exec(
        select(func.count(), func.coalesce(func.max(Player.number), 0)).where(
            Player.event_id == event.id
        )
    ).one()
    if entered + len(entries) > MOST_PLAYERS:
        raise Invalid(f"An event holds at most {MOST_PLAYERS:,} players.")
    places, clubs = Places(current), _clubs(current)
    players = []
    for index, entry in enumerate(entries):
        has_place = entry.stand_by or places.take(entry.side)
        players.append(
            Player(
                event_id=event.id,
                number=last_number + 1 + index,
                name=entry.name,
                name_key=name_key(entry.name),
                club=_spelling(entry.club, clubs),
                contact=entry.contact or None,
                status=PlayerStatus.ACTIVE if has_place else PlayerStatus.WAITING,
                had_place=has_place,
                stand_by=entry.stand_by,
                fixed_table=entry.fixed_table,
                visitor=visitor,
                side=entry.side,
                shares_contact=entry.shares_contact,
                paid=entry.paid,
                answers=with_answers(current, {}, entry.answers),
            )
        )
    check_room(current, sum(player.had_place and not player.stand_by for player in players))
    session.add_all(players)
    session.flush()
    tie_entries(session, event, players, person)
    return players


def update_player(
    db: Database, actor: Actor, slug: str, player_id: int, changes: PlayerChanges
) -> Player:
    return revise_player(db, actor, slug, player_id, lambda *_: changes)


def revise_player(
    db: Database,
    actor: Actor,
    slug: str,
    player_id: int,
    revise: Callable[[Player, Lists], PlayerChanges],
) -> Player:
    """`revise` runs under the lock, and is given the entry as it stands."""
    with change(db, actor, slug, anyone=True) as current:
        actor.require_player(current.event.id, player_id)
        player = find_player(current.session, current.event, player_id)
        changes = revise(player, lists_of(current.session, player.id))
        given = changes.model_fields_set
        closed = not current.by_judge and _entries_closed(current)
        if closed and not (given <= set(SIDES) and has_late_lists(current.session, player)):
            raise Conflict(
                "Round 1 is paired, so only a judge can change an entry.",
                code=Code.REGISTRATION_CLOSED,
            )
        check_share_of_log(current, player)
        if given & _JUDGES_FIELDS:
            actor.require_judge(current.event.id)
        before = {field: getattr(player, field) for field in _LOGGED_FIELDS}

        if "name" in given:
            _rename(current, player, changes.name)
        if "club" in given:
            player.club = _spelling(changes.club, _clubs(current, but=player))
        if "side" in given and changes.side != player.side:
            _change_side(current, player, changes.side)
        if "shares_contact" in given:
            player.shares_contact = changes.shares_contact
        if "fixed_table" in given:
            player.fixed_table = changes.fixed_table
        if "stand_by" in given and changes.stand_by != player.stand_by:
            _set_stand_by(current, player, changes.stand_by)
        if changed := [field for field in before if getattr(player, field) != before[field]]:
            current.log(
                LogAction.PLAYER_UPDATE,
                f"Changed the entry of {player.name}",
                before={field: before[field] for field in changed},
                after={field: getattr(player, field) for field in changed},
                player_id=player.id,
            )
        if "contact" in given and (changes.contact or None) != player.contact:
            player.contact = changes.contact or None
            verb = "Changed" if player.contact else "Erased"
            current.log(
                LogAction.PLAYER_CONTACT,
                f"{verb} the contact details of {player.name}",
                player_id=player.id,
            )
        if "paid" in given:
            record_paid(current, player, paid=changes.paid)
        record_answers(current, player, changes.answers)
        save_lists(current, player, {s: getattr(changes, s) for s in SIDES if s in given})
        fill_places(current)
    return player


def removal_mark(player: Player, lists: Lists) -> str:
    return marks.of(player.name, player.checked_in, lists)


def remove_player(
    db: Database, actor: Actor, slug: str, player_id: int, seen: str | None = None
) -> None:
    """Delete an entry made by mistake. Somebody who has been paired is dropped instead."""
    with change(db, actor, slug) as current:
        player = find_player(current.session, current.event, player_id)
        if _has_been_paired(current, player):
            raise Conflict(
                f"{player.name} has been paired, so can be dropped but not removed.",
                code=Code.PLAYER_PAIRED,
            )
        now = removal_mark(player, lists_of(current.session, player.id))
        marks.check_seen(seen, now, f"the entry of {player.name}")
        current.log(
            LogAction.PLAYER_REMOVE,
            f"Removed {player.name}",
            before={"name": player.name, "club": player.club},
        )
        current.session.delete(player)
        fill_places(current)


def _is_walk_in(current: Change) -> bool:
    """Whoever registers himself on a hall's own server, on the day, is in the hall."""
    on_laptop = current.event.imported and current.settings.check_in
    return on_laptop and not load_state(current.session, current.event).is_days_away


def _entries_closed(current: Change) -> bool:
    if current.settings.league:
        return not load_state(current.session, current.event).entries_open
    return has_rounds(current.session, current.event)


def _change_side(current: Change, player: Player, side: Declaration) -> None:
    """Games that are paired keep their sides. A judge can go beyond a side's places."""
    has_place = player.status == PlayerStatus.ACTIVE and not player.stand_by
    if has_place and not current.by_judge and Places(current).side_is_full(side):
        raise Conflict(
            f"Every {side.title()} place is taken. Ask a judge.",
            field="side",
            code=Code.LIMIT_REACHED,
        )
    player.side = side


def _check_registration_is_open(current: Change) -> None:
    settings = current.settings
    current.require_here()
    registration = "closed" if _entries_closed(current) else settings.registration(utc_now())
    if registration == "closed":
        raise Conflict(
            "Registration has closed. Ask a judge for a late entry.", code=Code.REGISTRATION_CLOSED
        )
    if registration == "early" and settings.registration_opens_at:
        opens = settings.registration_opens_at.astimezone(settings.zone)
        raise Conflict(
            f"Registration opens on {day_in_words(opens)} at {opens:%H:%M}.",
            code=Code.REGISTRATION_CLOSED,
        )


def _refuse_taken_name(current: Change, name: str) -> None:
    same = select(Player.name).where(
        Player.event_id == current.event.id, Player.name_key == name_key(name)
    )
    if taken := current.session.exec(same).first():
        raise Conflict(
            f"{taken} is already entered. If that is somebody else, add an initial or a club to "
            "the name. A judge can replace a lost private link.",
            field="name",
            code=Code.NAME_TAKEN,
        )


def _rename(current: Change, player: Player, name: str | None) -> None:
    if name is None:
        raise Invalid("A player needs a name.", field="name")
    old_name, is_another = player.name, name_key(name) != player.name_key
    if is_another:
        _refuse_taken_name(current, name)
    player.name, player.name_key = name, name_key(name)
    if is_another:
        tie_renamed(current.session, current.event, player, old_name)


def _set_stand_by(current: Change, player: Player, stand_by: bool) -> None:
    if _has_been_paired(current, player):
        raise Conflict(
            f"{player.name} has been paired, so cannot become or stop being the stand-by.",
            field="stand_by",
            code=Code.PLAYER_PAIRED,
        )
    if stand_by:
        refuse_second_stand_by(current, player)
        player.status, player.had_place = PlayerStatus.ACTIVE, True
    elif player.status == PlayerStatus.ACTIVE:
        check_room(current, player=player)
    player.stand_by = stand_by


def _has_been_paired(current: Change, player: Player) -> bool:
    games = select(Game.id).where(or_(col(Game.a_id) == player.id, col(Game.b_id) == player.id))
    byes = select(Round.id).where(Round.bye_id == player.id)
    return any(current.session.exec(query).first() for query in (games, byes))


def _clubs(current: Change, but: Player | None = None) -> dict[str, str]:
    """Each club's spelling in this event."""
    query = select(Player.club).where(Player.event_id == current.event.id).distinct()
    if but is not None:
        query = query.where(Player.id != but.id)
    return {name_key(club): club for club in current.session.exec(query) if club}


def _spelling(club: str | None, clubs: dict[str, str]) -> str | None:
    """Names that differ only in case or spacing are one club, spelt as it first was."""
    return clubs.setdefault(name_key(club), club) if club else None
