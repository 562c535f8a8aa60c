"""The rules desk as it stands for an event, or for one of its games."""

from dataclasses import dataclass, field
from typing import Any

from sqlmodel import Session

from app.aids.desk import Article, Book, load_book
from app.rules.event import EventSettings
from app.rules.event.details import choice_in_words
from app.rules.terms import QUALITIES, SEATS, Quality
from app.services.core.access import PUBLIC
from app.services.core.hidden_events import is_hidden_slug
from app.services.core.lookup import find_event, find_game, settings_of
from app.services.core.reading import shared_state
from app.services.core.state import EventState
from app.services.games.scenarios import battalions_of
from app.services.judging.rulings import rulings_of
from app.store.database import Database
from app.store.tables import Event, Game, Player, Scenario

_CHAPTERS_OF_GAME = {"command-decision": "XCBSTMVGP", "combat-hq": "PH", "efs": "PE"}
_PACK_ORDER = "JBSTMXCGVPLHE"
"""As a player meets them. Ratings and seasons are no part of one event."""


@dataclass(frozen=True)
class Force:
    """A battalion in play, and which of its companies have each troop quality."""

    player: str
    battalion: str
    quality: Quality
    companies: dict[Quality, list[str]]


@dataclass(frozen=True)
class DeskEvent:
    id: int
    slug: str
    name: str
    settings: EventSettings
    state: EventState
    """As the public sees it."""


@dataclass(frozen=True)
class RulesDesk:
    book: Book
    event: DeskEvent | None = None
    game_id: int | None = None
    forces: list[Force] = field(default_factory=list)
    """Those of seats a and b, once the game's sides are set."""
    slug: str | None = None
    """Of the event or the friendly that it was opened from."""


def open_desk(db: Database, slug: str | None = None, game_id: int | None = None) -> RulesDesk:
    """Everything here is public. A game brings its own event with it; a friendly, nothing."""
    if game_id is None and not slug:
        return RulesDesk(load_book())
    if is_hidden_slug(slug):
        return RulesDesk(load_book().only(_CHAPTERS_OF_GAME["command-decision"]), slug=slug)
    with db.read() as session:
        if game_id is None:
            event, forces = find_event(session, slug or ""), []
        else:
            event, _, game = find_game(session, PUBLIC, game_id)
            forces = _forces(session, game)
        state = shared_state(db, session, PUBLIC, event)
        about = DeskEvent(event.id, event.slug, event.name, settings_of(event), state)
        return RulesDesk(_book(session, event, about.settings), about, game_id, forces, event.slug)


def rules_in_force(db: Database, slug: str) -> list[dict[str, Any]]:
    """For the player pack: the judges' rulings, and then what applies in this event's format."""
    with db.read() as session:
        event = find_event(session, slug)
        settings = settings_of(event)
        book = _book(session, event, settings)
    applies = {
        "P6": settings.final,
        "P10": settings.by_wins,
        "P11": settings.round_robin,
        "P12": settings.declared,
        "G5": False,
    }
    applies |= dict.fromkeys(("P2", "P3", "P9"), not settings.round_robin)

    def printed(entry: Article) -> dict[str, Any]:
        choices = [choice_in_words(settings, name) for name in entry.settings]
        return entry.model_dump(include={"id", "title", "text", "rulings"}) | {"choices": choices}

    return [
        printed(chapter)
        | {"credit": chapter.credit}
        | {"rules": [printed(rule) for rule in chapter.rules if applies.get(rule.id, True)]}
        for letter in _PACK_ORDER
        for chapter in book.only(letter).chapters
    ]


def _book(session: Session, event: Event, settings: EventSettings) -> Book:
    rulings = [
        Article(id=ruling.number, title=ruling.title, text=ruling.text)
        for ruling in rulings_of(session, event)
    ]
    book = load_book().only(_CHAPTERS_OF_GAME[settings.game] + "R" + "L" * settings.league)
    return book.with_event_rulings(event.name, rulings)


def _forces(session: Session, game: Game) -> list[Force]:
    scenario = session.get(Scenario, game.id)
    if scenario is None:
        return []
    battalions = battalions_of(scenario)
    forces = []
    for seat, player_id in zip(SEATS, (game.a_id, game.b_id), strict=True):
        battalion = battalions[seat]
        companies = {
            quality: names
            for quality in QUALITIES
            if (names := [each.name for each in battalion.companies if each.quality == quality])
        }
        player = session.get_one(Player, player_id)
        forces.append(Force(player.name, battalion.name, battalion.quality, companies))
    return forces
