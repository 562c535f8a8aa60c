"""Seasons: a chosen set of events, and the table that follows from them (R3)."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.errors import Invalid, NotFound
from app.rules.army.fields import WHOLE
from app.rules.club.seasons import USUAL_COUNT, points_for
from app.rules.names import Name
from app.rules.spelling import sort_key
from app.rules.swiss.ranking import shared_ranks
from app.services.club.ledger import Ledger
from app.services.club.records import EventRecord, furthest_copies
from app.services.core.access import Actor
from app.services.events.events import free_slug
from app.store.database import Database
from app.store.tables import Event, Season, SeasonEvent

MOST_EVENTS = 500


class NewSeason(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    events: list[Annotated[str, Field(max_length=100)]] = Field(
        [], max_length=MOST_EVENTS, description="Their slugs."
    )
    count: Annotated[int, Field(ge=1, le=MOST_EVENTS), WHOLE] = Field(
        USUAL_COUNT, description="How many of a person's events count."
    )


@dataclass(frozen=True)
class SeasonFacts:
    slug: str
    name: str
    count: int
    event_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Placing:
    event: EventRecord
    place: int
    players: int
    points: int


@dataclass(frozen=True)
class SeasonRow:
    rank: int
    person: int
    name: str
    points: int
    counted: list[Placing]
    uncounted: list[Placing]
    has_page: bool


@dataclass(frozen=True)
class SeasonTable:
    season: SeasonFacts
    events: list[EventRecord]
    rows: list[SeasonRow]
    edition: int


def list_seasons(db: Database) -> list[Season]:
    """Newest first."""
    with db.read() as session:
        return list(session.exec(select(Season).order_by(col(Season.id).desc())))


def read_season(db: Database, slug: str) -> SeasonFacts:
    with db.read() as session:
        season = _find(session, slug)
        ids = select(SeasonEvent.event_id).where(SeasonEvent.season_id == season.id)
        return SeasonFacts(slug, season.name, season.count, tuple(sorted(session.exec(ids))))


def season_table(ledger: Ledger, season: SeasonFacts) -> SeasonTable:
    table: SeasonTable = ledger.seasons.get(season) or _worked_out(ledger, season)
    ledger.seasons[season] = table
    return table


def _worked_out(ledger: Ledger, season: SeasonFacts) -> SeasonTable:
    chosen = set(season.event_ids)
    events = furthest_copies(event for event in ledger.events.values() if event.id in chosen)
    placings: defaultdict[int, list[Placing]] = defaultdict(list)
    for event in events:
        field = [e for e in event.entries if e.rank and e.played] if event.finished else []
        for place, entry in enumerate(field, 1):
            points = points_for(place, len(field))
            placings[entry.person].append(Placing(event, place, len(field), points))
    lines = []
    for person, own in placings.items():
        own.sort(key=lambda placing: -placing.points)
        total = sum(placing.points for placing in own[: season.count])
        lines.append((total, ledger.known_as(person).name, person, own))
    lines.sort(key=lambda line: (-line[0], sort_key(line[1]), line[2]))
    ranks = shared_ranks([line[0] for line in lines])
    rows = [
        SeasonRow(
            rank,
            person,
            name,
            total,
            own[: season.count],
            own[season.count :],
            bool(ledger.listed(person)),
        )
        for rank, (total, name, person, own) in zip(ranks, lines, strict=True)
    ]
    return SeasonTable(season, events, rows, ledger.edition)


def create_season(db: Database, actor: Actor, new: NewSeason) -> Season:
    actor.require_organiser()
    with db.write() as session:
        season = Season(slug=free_slug(session, new.name, Season), name=new.name, count=new.count)
        session.add(season)
        session.flush()
        _choose_events(session, season, new.events)
    return season


def revise_season(
    db: Database, actor: Actor, slug: str, revise: Callable[[NewSeason], NewSeason]
) -> None:
    """`revise` runs under the lock, and is given the season as it stands."""
    actor.require_organiser()
    with db.write() as session:
        season = _find(session, slug)
        new = revise(_as_chosen(session, season))
        season.name, season.count = new.name, new.count
        session.exec(delete(SeasonEvent).where(col(SeasonEvent.season_id) == season.id))
        _choose_events(session, season, new.events)


def season_as_chosen(db: Database, actor: Actor, slug: str) -> NewSeason:
    actor.require_organiser()
    with db.read() as session:
        return _as_chosen(session, _find(session, slug))


def delete_season(db: Database, actor: Actor, slug: str) -> None:
    """Its events stay."""
    actor.require_organiser()
    with db.write() as session:
        session.delete(_find(session, slug))


def _as_chosen(session: Session, season: Season) -> NewSeason:
    slugs = select(Event.slug).join(SeasonEvent).where(SeasonEvent.season_id == season.id)
    events = list(session.exec(slugs.order_by(col(Event.id).desc())))
    return NewSeason(name=season.name, events=events, count=season.count)


def _choose_events(session: Session, season: Season, slugs: list[str]) -> None:
    named = col(Event.slug).in_([slug for slug in slugs if slug.isprintable()])
    ids = dict(session.exec(select(Event.slug, Event.id).where(named, ~col(Event.friendly))).all())
    if unknown := [slug for slug in slugs if slug not in ids]:
        raise Invalid(f"There is no event at the address {unknown[0]!r}.", field="events")
    session.add_all(SeasonEvent(season_id=season.id, event_id=id_) for id_ in ids.values())


def _find(session: Session, slug: str) -> Season:
    query = select(Season).where(Season.slug == slug)
    if season := session.exec(query).first() if slug.isprintable() else None:
        return season
    raise NotFound("There is no season at this address.")
