"""A friendly as one of its players sees it, and those that some links open."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import cast

from sqlmodel import Session, col, select

from app.errors import Code, Conflict, NotFound
from app.rules.army import Battalion
from app.rules.event import GameStatus
from app.rules.terms import SEATS, Seat
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.lookup import find_game, settings_of
from app.services.core.reading import shared_state
from app.services.core.state import EventState
from app.services.core.tokens import hash_token
from app.services.entries.army_lists import lists_of
from app.services.games.clock import MOST_EXTRA_MINUTES, clock_state
from app.services.games.games import GameView
from app.store.database import Database
from app.store.tables import Credential, Event, Friendly, Game, Player, Round, Scenario

MORE_MINUTES = 30


class Proposal(StrEnum):
    """What a judge would do in an event. In a friendly one player asks and the other agrees."""

    ACCEPT_LIST = auto()
    START_CLOCK = auto()
    PAUSE_CLOCK = auto()
    MORE_TIME = auto()
    REOPEN_RESULT = auto()


@dataclass(frozen=True)
class FriendlyView:
    game: GameView
    begun: bool
    brought: dict[Seat, Battalion]
    """The battalions so far, until it has begun."""
    open_proposals: list[Proposal]
    asked_by: Seat | None
    asked_for: Proposal | None
    kept_until: datetime
    mark: str
    """Of what a player sees when he agrees to something."""
    more_minutes = MORE_MINUTES

    @property
    def awaits_answer(self) -> bool:
        """Whether the reader's friend has asked for something."""
        return self.asked_by not in (None, self.game.seat)


@dataclass(frozen=True)
class LinkedSeat:
    token: str
    event_id: int
    player_id: int
    slug: str


def view_friendly(db: Database, actor: Actor, game_id: int) -> FriendlyView:
    with db.read() as session:
        event, round_, game = find_game(session, actor, game_id)
        friendly = find_friendly(session, event, game)
        state = shared_state(db, session, actor, event)
        view = GameView(state, round_, game, actor, session.get(Scenario, game.id))
        brought = battalions_brought(session, friendly, game)
    open_ = [each for each in Proposal if not why_not_ask(each, friendly, event, round_, game)]
    asked = next((each for each in open_ if each == friendly.asked_for), None)
    by = cast(Seat, friendly.asked_by) if asked else None
    mark = agreement_mark(game, brought)
    return FriendlyView(view, friendly.begun, brought, open_, by, asked, friendly.kept_until, mark)


def latest_game_id(state: EventState) -> int:
    if not state.event.friendly:
        raise NotFound(f"This link is an entry in {state.event.name}, and not a friendly game.")
    return state.games[state.settings.rounds][0].id


def find_friendly(session: Session, event: Event, game: Game) -> Friendly:
    if (friendly := session.get(Friendly, event.id)) is None:
        raise NotFound(f"Game {game.id} belongs to an event, so it is not a friendly.")
    return friendly


def battalions_brought(session: Session, friendly: Friendly, game: Game) -> dict[Seat, Battalion]:
    if friendly.begun:
        return {}
    return {
        seat: registered.battalion
        for seat, player_id in zip(SEATS, (game.a_id, game.b_id), strict=True)
        for registered in lists_of(session, player_id).values()
    }


def agreement_mark(game: Game, brought: dict[Seat, Battalion]) -> str:
    return marks.of(game.result_revision, game.extra_minutes, brought)


def why_not_ask(
    proposal: Proposal, friendly: Friendly, event: Event, round_: Round, game: Game
) -> Conflict | None:
    final, running = game.status == GameStatus.FINAL, clock_state(round_) == "running"
    if round_.number < settings_of(event).rounds:
        return Conflict("Its rematch has begun, so this game stands.", code=Code.SUPERSEDED)
    if proposal == Proposal.REOPEN_RESULT:
        return None if final else Conflict("There is no final result.", code=Code.NO_REPORT)
    if final:
        return Conflict("This game is over.", code=Code.RESULT_FINAL)
    if proposal == Proposal.ACCEPT_LIST:
        waits = friendly.asked_for == proposal
        return None if waits else Conflict("No battalion waits to be accepted.", code=Code.STALE)
    if not friendly.begun:
        return Conflict("The game needs both battalions first.", code=Code.LIST_MISSING)
    if proposal == Proposal.MORE_TIME:
        if game.extra_minutes + MORE_MINUTES > MOST_EXTRA_MINUTES:
            message = f"Extra time is at most {MOST_EXTRA_MINUTES} minutes."
            return Conflict(message, code=Code.LIMIT_REACHED)
    elif running == (proposal == Proposal.START_CLOCK):
        return Conflict(f"The clock is {'already' if running else 'not'} running.", code=Code.STALE)
    return None


def linked_seats(db: Database, tokens: Sequence[str]) -> list[LinkedSeat]:
    """The seats of friendlies that these links still open, in their order."""
    if not tokens:
        return []
    by_hash = {hash_token(token): token for token in tokens}
    query = select(Credential.token_hash, Player.event_id, Player.id, Event.slug).where(
        col(Credential.token_hash).in_(by_hash),
        Player.id == Credential.player_id,
        Event.id == Player.event_id,
        Event.friendly,
    )
    with db.read() as session:
        found = {row[0]: row[1:] for row in session.exec(query)}
    return [LinkedSeat(token, *found[each]) for each, token in by_hash.items() if each in found]


def games_of(db: Database, event_id: int, player_id: int) -> list[GameView]:
    """The friendly and its rematches, latest first."""
    with db.read() as session:
        if (event := session.get(Event, event_id)) is None:
            return []
        actor = Actor("", player_id=player_id)
        state = shared_state(db, session, actor, event)
        return [
            GameView(state, round_, game, actor, session.get(Scenario, game.id))
            for round_ in reversed(state.rounds)
            for game in state.games[round_.number]
        ]
