"""Create an event, change its settings, and delete it."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from pydantic import Field, ValidationError
from sqlalchemy import delete, func
from sqlmodel import Session, col, select

from app.errors import Code, Conflict, Invalid, NotFound, Unavailable
from app.rules.event import EventSettings, GameStatus, LogAction
from app.rules.event.settings import FORMAT_SETTINGS
from app.rules.names import Name
from app.rules.spelling import sort_key
from app.rules.swiss.round_robin import rounds_for
from app.rules.words import counted, fault_reason
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.loading import load_state
from app.services.core.lookup import find_event, settings_of
from app.services.core.state import EventState
from app.services.core.turnout import left_before_play
from app.services.entries.places import fill_places, no_stand_by
from app.services.events.logos import keep_logo, logo_of
from app.services.packs.pack_readiness import check_playable
from app.services.packs.packs import DEFAULT_PACK, latest_version, pack_of
from app.store.database import Database
from app.store.tables import Event, Game, Player, Round, Ruling, Season, utc_now

_SLUG_LIMIT = 60
_RESERVED_SLUGS = {"import", "new"}


class NewEvent(EventSettings):
    """A name is enough."""

    name: Name = Field(title="Name")
    pack: str = Field(DEFAULT_PACK, max_length=100, title="Army lists")
    seed: int | None = Field(
        None,
        ge=-(2**63),
        lt=2**63,
        title="Seed",
        description="Fixes every lot and generated table, but never a marker's value.",
    )


@dataclass(frozen=True)
class EventSummary:
    event: Event
    settings: EventSettings
    players: int
    round_number: int
    """The latest published round; 0 before the first."""
    finished: bool

    @property
    def stage(self) -> Literal["finished", "playing", "early", "open", "closed"]:
        if self.round_number:
            return "finished" if self.finished else "playing"
        return "closed" if self.event.away else self.settings.registration(utc_now())


def create_event(db: Database, actor: Actor, new: NewEvent, like: Event | None = None) -> Event:
    """It has the terrain, the logo and the rulings of the event that it is `like`."""
    actor.require_organiser()
    with db.write() as session:
        try:
            pack = latest_version(session, new.pack)
        except NotFound as missing:
            raise Invalid(missing.message, field="pack") from None
        check_playable(pack_of(session, pack.id), "pack")
        event = Event(
            slug=free_slug(session, new.name),
            name=new.name,
            seed=secrets.randbits(31) if new.seed is None else new.seed,
            pack_version_id=pack.id,
            settings=new.model_dump(mode="json", include=set(EventSettings.model_fields)),
            terrain=like.terrain if like else {},
            revision=1,
        )
        session.add(event)
        session.flush()
        if like:
            keep_logo(session, event, logo_of(session, like))
            rulings = select(Ruling).filter_by(event_id=like.id).order_by(col(Ruling.id))
            for each in session.exec(rulings).all():
                session.add(Ruling(event_id=event.id, title=each.title, text=each.text))
        chosen = new.model_dump(mode="json", include=set(event.settings), exclude_defaults=True)
        Change(session, actor, event).log(
            LogAction.EVENT_CREATE, f"Created {event.name}", after=chosen
        )
    return event


def free_slug(session: Session, name: str, table: type[Event] | type[Season] = Event) -> str:
    """The name as an address, numbered if another event, or season, has it."""
    words = re.findall(r"[a-z0-9]+", sort_key(name))
    stem = "-".join(words)[:_SLUG_LIMIT].rstrip("-") or table.__name__.lower()
    taken = set(session.exec(select(table.slug).where(col(table.slug).startswith(stem))))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken and slug not in _RESERVED_SLUGS)


def update_event(db: Database, actor: Actor, slug: str, changes: Mapping[str, Any]) -> Event:
    """Change the name or any setting. What is not named stays as it is."""
    return revise_event(db, actor, slug, lambda *_: changes)


def switch_registration(db: Database, actor: Actor, slug: str, *, closed: bool) -> None:
    """Opening it also takes away whichever of its dates would keep it shut."""

    def changes(_: Event, settings: EventSettings) -> dict[str, Any]:
        opens, closes = settings.registration_opens_at, settings.registration_closes_at
        changed: dict[str, Any] = {"registration_closed": closed}
        if not closed and opens and opens > utc_now():
            changed["registration_opens_at"] = None
        if not closed and closes and closes <= utc_now():
            changed["registration_closes_at"] = None
        return changed

    revise_event(db, actor, slug, changes)


def revise_event(
    db: Database,
    actor: Actor,
    slug: str,
    revise: Callable[[Event, EventSettings], Mapping[str, Any]],
) -> Event:
    """`revise` runs under the lock, and gives the changes to the event as it stands."""
    with change(db, actor, slug) as current:
        event = current.event
        changes = revise(event, current.settings)
        if fixed := sorted({"pack", "seed"} & set(changes)):
            raise Invalid(f"An event's {fixed[0]} is not among its settings.", field=fixed[0])
        before = {"name": event.name, **current.settings.model_dump(mode="json")}
        settings = validated({**before, **changes})
        _check_against_play(load_state(current.session, event), settings)

        after = settings.model_dump(mode="json", exclude={"pack", "seed"})
        if changed := [key for key in after if after[key] != before[key]]:
            titles = ", ".join(str(NewEvent.model_fields[key].title) for key in changed)
            current.log(
                LogAction.EVENT_UPDATE,
                f"Changed settings: {titles}",
                before={key: before[key] for key in changed},
                after={key: after[key] for key in changed},
            )
            event.name = after.pop("name")
            event.settings = after
            fill_places(current)
    return event


def validated(fields: Mapping[str, Any]) -> NewEvent:
    try:
        return NewEvent.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][0]) if fault["loc"] else None
        reason = fault_reason(fault)
        raise Invalid(f"{field}: {reason}." if field else f"{reason}.", field=field) from None


def _check_against_play(state: EventState, new: EventSettings) -> None:
    old = state.settings
    if state.rounds and new.game != old.game:
        raise Conflict(
            "The game cannot be changed once a round is paired.",
            field="game",
            code=Code.ROUND_PAIRED,
        )
    _check_format(state, new)
    if any(r.final for r in state.rounds) and (new.rounds, new.final) != (old.rounds, old.final):
        raise Conflict(
            "The final is paired. Withdraw it before changing the rounds.", code=Code.ROUND_PAIRED
        )
    if new.rounds < (paired := sum(not r.final for r in state.rounds)):
        raise Conflict(
            f"{paired} rounds are already paired.", field="rounds", code=Code.ROUND_PAIRED
        )


def _check_format(state: EventState, new: EventSettings) -> None:
    old = state.settings
    for name in FORMAT_SETTINGS:
        if state.rounds and getattr(new, name) != getattr(old, name):
            raise Conflict(
                "The format cannot be changed once a round is paired. If round 1 has no result, "
                "withdraw it first.",
                field=name,
                code=Code.ROUND_PAIRED,
            )
    if len(state.active) > new.most_players:
        raise Conflict(
            f"That format holds {new.most_players} players, and {len(state.active)} are in.",
            field="pairing" if new.round_robin else "sides",
            code=Code.LIMIT_REACHED,
        )
    if new.round_robin and state.stand_by:
        raise no_stand_by()
    if new.round_robin and state.rounds and new.rounds != old.rounds:
        whole = rounds_for(len(state.seated(state.rounds[0])))
        if new.rounds not in (whole, sum(not round_.final for round_ in state.rounds)):
            raise Conflict(
                f"This round robin has {counted(whole, 'round')}, which follows from its field. It "
                "can only be cut short at the round last paired (P11).",
                field="rounds",
                code=Code.NOT_IN_THIS_FORMAT,
            )


def delete_event(db: Database, actor: Actor, slug: str, seen: str | None = None) -> None:
    """Remove an event and all that is in it, once a snapshot of it is on the disk."""
    actor.require_organiser()
    with db.read() as session:
        kept = find_event(session, slug)
    snapshot_first(db, slug, "deleted")
    with db.write() as session:
        event = find_event(session, slug)
        marks.check_seen(seen, marks.event(event), event.name)
        if marks.event(event) != marks.event(kept):
            db.snapshots.begin(f"{slug} deleted")  # It changed while the first was written.
        # Rounds go first, because they and their games refer to players.
        session.exec(delete(Round).where(col(Round.event_id) == event.id))
        session.delete(event)
        db.announce(session)


def snapshot_first(db: Database, slug: str, verb: str) -> None:
    try:
        db.snapshots.take(f"{slug} {verb}")
    except Unavailable as refusal:
        raise Unavailable(
            f"The event was not {verb}, because no snapshot could be kept. {refusal.message}"
        ) from refusal


def is_judged_by(db: Database, actor: Actor, slug: str) -> bool:
    with db.read() as session, suppress(NotFound):
        return actor.judges(find_event(session, slug).id)
    return False


def listed_events(db: Database) -> list[EventSummary]:
    return [each for each in list_events(db) if each.settings.listed]


def most_topical(events: Sequence[EventSummary]) -> EventSummary | None:
    """The newest in play, or else open for entries. A league, which lasts months, comes last."""
    topical = [each for each in events if each.stage in ("playing", "open")]
    return min(topical, key=lambda each: (each.settings.league, each.stage == "open"), default=None)


def list_events(db: Database) -> list[EventSummary]:
    """Every event, newest first, unlisted ones too."""
    with db.read() as session:
        entered = select(Player.event_id, func.count()).where(
            Player.had_place, ~col(Player.stand_by)
        )
        players = Counter(dict(session.exec(entered.group_by(col(Player.event_id))).all()))
        players.subtract(left_before_play(session).values())
        paired = select(Round.event_id, func.max(Round.number)).where(Round.published)
        latest = dict(session.exec(paired.group_by(col(Round.event_id))).all())
        in_play = set(
            session.exec(select(Game.event_id).where(Game.status != GameStatus.FINAL).distinct())
        )
        summaries = []
        events = select(Event).where(~col(Event.friendly))
        for event in session.exec(events.order_by(col(Event.id).desc())):
            settings, number = settings_of(event), latest.get(event.id, 0)
            finished = number >= settings.last_round and event.id not in in_play
            summaries.append(
                EventSummary(event, settings, players.get(event.id, 0), number, finished)
            )
        return summaries
