"""Start an event from a format or from an earlier one, and fit a club night to its evening."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, Literal

from pydantic import BaseModel

from app.errors import Code, Conflict, Invalid
from app.rules.event import EventSettings
from app.rules.event.formats import PRESETS, SHORTEST_GAME, Format, fit_evening, minutes_that_fit
from app.rules.event.settings import TIMES
from app.rules.swiss.round_robin import rounds_for
from app.services.core.access import Actor
from app.services.core.reading import read_event
from app.services.core.state import EventState
from app.services.events.events import NewEvent, create_event, update_event, validated
from app.store.database import Database
from app.store.tables import Event, utc_now

_OF_ONE_DATE = {*TIMES, "registration_closed"}
_HANDFUL = 7


class Start(BaseModel):
    format: Format | Literal["copy"] = "tournament"
    copy_of: str | None = None
    day: date | None = None
    """Of a club night, which is today unless it is given."""
    since: time = time(19)
    until: time | None = None


def start_event(
    db: Database, actor: Actor, start: Start, usual: NewEvent, chosen: dict[str, Any]
) -> Event:
    """The format overrides what is `usual`, and what the organiser has `chosen` overrides both."""
    actor.require_organiser()
    fields, like = usual.model_dump(), None
    if start.format != "copy":
        fields |= PRESETS[start.format]
    elif start.copy_of:
        earlier = read_event(db, actor, start.copy_of)
        fields |= earlier.settings.model_dump(exclude=_OF_ONE_DATE) | {"pack": earlier.pack_id}
        fields |= _next_evening(earlier.settings)
        like = earlier.event
    else:
        raise Invalid("Choose the event to copy.", field="copy_of")
    new = validated(fields | chosen)
    if start.format == "club-night":
        fields |= _evening(start, new)
        new = validated(fields | fit_evening(validated(fields | chosen)) | chosen)
    return create_event(db, actor, new, like)


def _next_evening(settings: EventSettings) -> dict[str, datetime]:
    """A club night is copied to the same hours on the next such day of the week."""
    if not (settings.starts_at and settings.ends_at):
        return {}
    starts, ends = (
        each.astimezone(settings.zone) for each in (settings.starts_at, settings.ends_at)
    )
    first = max(settings.today(utc_now()), starts.date() + timedelta(days=1))
    day = first + timedelta(days=(starts.weekday() - first.weekday()) % 7)
    return _evening(Start(day=day, since=starts.time(), until=ends.time()), settings)


def _evening(start: Start, settings: EventSettings) -> dict[str, datetime]:
    if start.until is None:
        raise Invalid("Say when the club night must end.", field="until")
    day = start.day or settings.today(utc_now())
    starts, ends = (datetime.combine(day, each, None) for each in (start.since, start.until))
    past_midnight = ends <= starts and day < date.max
    return {"starts_at": starts, "ends_at": ends + timedelta(days=past_midnight)}


@dataclass(frozen=True)
class Evening:
    """What a club night's judge can choose between before round 1."""

    players: int
    byes: int
    """How many players miss a game as things stand. 0 unless they are an odd handful."""
    round_robin_rounds: int
    round_robin_minutes: int | None
    """None if its games would be too short to fit, or the event cannot be one."""
    fitting_minutes: int | None
    """The game length that would end it on time, if that is not the present one."""


def evening_of(state: EventState) -> Evening | None:
    settings, players = state.settings, len(state.active)
    if not (_has_evening(settings) and state.before_pairing):
        return None
    odd = 1 < players <= _HANDFUL and players % 2 and not (state.stand_by or settings.round_robin)
    everyone = minutes_that_fit(settings, rounds_for(players))
    fitting = minutes_that_fit(settings, settings.rounds)
    return Evening(
        players,
        min(players, settings.rounds) if odd else 0,
        rounds_for(players),
        everyone if everyone >= SHORTEST_GAME and not settings.declared else None,
        fitting if SHORTEST_GAME <= fitting != settings.round_minutes and players > 1 else None,
    )


def fit_to_evening(db: Database, actor: Actor, slug: str, *, round_robin: bool) -> None:
    """Shorten or lengthen the games to end on time, as a round robin or as the event is."""
    evening = evening_of(read_event(db, actor, slug))
    minutes = evening and (evening.round_robin_minutes if round_robin else evening.fitting_minutes)
    if not minutes:
        raise Conflict("The event has changed since you looked. Check it again.", code=Code.STALE)
    pairing = {"pairing": "round-robin"} if round_robin else {}
    update_event(db, actor, slug, {"round_minutes": minutes, **pairing})


def _has_evening(settings: EventSettings) -> bool:
    return bool(settings.starts_at and settings.ends_at) and not settings.league
