"""A game as one reader may see it."""

from dataclasses import dataclass, replace
from functools import cached_property

from sqlmodel import col, select

from app.rules.army import Battalion
from app.rules.event import EventSettings, GameStatus, LogAction, Result
from app.rules.scoring import Score, score_sheet
from app.rules.swiss import Award
from app.rules.table import Layout
from app.rules.table.setup import Setup
from app.rules.terms import SEATS, Seat, other_seat
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.lookup import find_event, find_game, find_round
from app.services.core.reading import shared_state
from app.services.core.records import winning_seat
from app.services.core.state import EventState
from app.services.entries.army_lists import Lists, lists_in
from app.services.games.clock import ClockState, clock_state, seconds_left, timed
from app.services.games.scenarios import battalions_of, layout_for, setup_of
from app.services.games.sides import RollOff
from app.store.database import Database
from app.store.tables import Battle, Game, Player, Round, Scenario


@dataclass(frozen=True)
class GameView:
    """Present `layout` and `result` from here, never from the rows: these keep the secrets."""

    state: EventState
    round: Round
    game: Game
    actor: Actor
    scenario: Scenario | None
    battle: Battle | None = None
    """Only `view_game` loads it. Read it through `battle_of`."""
    revealed: bool = False

    @property
    def settings(self) -> EventSettings:
        return self.state.settings

    @property
    def players(self) -> dict[Seat, Player]:
        return self.state.seats(self.game)

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: player.name for seat, player in self.players.items()}

    @cached_property
    def awards(self) -> dict[Seat, Award] | None:
        return self.state.awards(self.round, self.game)

    @property
    def seat(self) -> Seat | None:
        """The reader's own seat."""
        return self.actor.seat_in(self.game)

    @property
    def by_judge(self) -> bool:
        return self.actor.judges(self.game.event_id)

    @property
    def involved(self) -> bool:
        return self.by_judge or self.seat is not None

    @property
    def roll_off(self) -> RollOff | None:
        return RollOff.model_validate(self.game.roll_off) if self.game.roll_off else None

    @cached_property
    def battalions(self) -> dict[Seat, Battalion] | None:
        return battalions_of(self.scenario) if self.scenario else None

    @cached_property
    def setup(self) -> Setup | None:
        """Never present it: it holds both players' marker values."""
        return setup_of(self.scenario) if self.scenario else None

    @property
    def visible_seats(self) -> tuple[Seat, ...]:
        """Whose marker values the reader may know (M9)."""
        if self.revealed or self.game.status == GameStatus.FINAL:
            return SEATS
        return (self.seat,) if self.seat else ()

    @cached_property
    def layout(self) -> Layout | None:
        if self.scenario is None:
            return None
        layout = layout_for(self.scenario, self.visible_seats)
        if not (self.game.status == GameStatus.FINAL and self.result and self.result.sheet):
            return layout
        # The values of real counters are known only from the score sheet.
        typed = {marker.id: marker.value for marker in self.result.sheet.markers}
        markers = [m.model_copy(update={"value": typed.get(m.id)}) for m in layout.markers]
        return layout.model_copy(update={"markers": markers})

    @cached_property
    def result(self) -> Result | None:
        """The final result; or, for its players and the judges, a report that is not yet."""
        if self.game.result and (self.game.status == GameStatus.FINAL or self.involved):
            return Result.model_validate(self.game.result)
        return None

    @property
    def score(self) -> Score | None:
        """A final sheet's points, line by line."""
        if self.game.status == GameStatus.FINAL and self.result and self.result.sheet:
            return score_sheet(self.result.sheet, self.settings.marker_scoring)
        return None

    @property
    def winner(self) -> Seat | None:
        return winning_seat(self.awards)

    @property
    def clock(self) -> ClockState:
        return clock_state(timed(self.round, self.game))

    @property
    def opponent_contact(self) -> str | None:
        return shared_contact(self.game, self.players[other_seat(self.seat)]) if self.seat else None

    @property
    def seconds_left(self) -> int:
        return seconds_left(self.settings, self.round, self.game)


@dataclass(frozen=True)
class RoundView:
    state: EventState
    round: Round
    games: list[GameView]


def shared_contact(game: Game, opponent: Player) -> str | None:
    """What he shows to the other player of a league's game, while it is open (L5)."""
    shown = game.last_day and game.status != GameStatus.FINAL and opponent.shares_contact
    return opponent.contact if shown else None


def view_game(db: Database, actor: Actor, game_id: int, *, reveal: bool = False) -> GameView:
    """With `reveal` a judge sees every marker's value, and the log says that he asked."""
    with db.read() as session:
        event, round_, game = find_game(session, actor, game_id)
        state = shared_state(db, session, actor, event)
        scenario = session.get(Scenario, game.id)
        battle = session.get(Battle, game.id) if scenario else None
    view = GameView(state, round_, game, actor, scenario, battle)
    return _revealed(db, view) if reveal and view.by_judge else view


def lists_by_seat(db: Database, view: GameView) -> dict[Seat, Lists]:
    """Both players' registered lists, as far as the game's reader may see them."""
    lists = lists_in(db, view.actor, view.state, view.players.values())
    return {seat: lists.get(player.id, {}) for seat, player in view.players.items()}


def view_round(db: Database, actor: Actor, slug: str, number: int) -> RoundView:
    with db.read() as session:
        event = find_event(session, slug)
        round_ = find_round(session, actor, event, number)
        state = shared_state(db, session, actor, event)
        in_round = select(Scenario).join(Game).where(col(Game.round_id) == round_.id)
        scenarios = {scenario.game_id: scenario for scenario in session.exec(in_round)}
    games = [
        GameView(state, round_, game, actor, scenarios.get(game.id)) for game in state.games[number]
    ]
    return RoundView(state, round_, games)


def _revealed(db: Database, view: GameView) -> GameView:
    game = view.game
    hides = view.battle is not None and view.battle.record["hidden"] is not None
    if view.scenario and (game.status != GameStatus.FINAL or hides):
        with change(db, view.actor, view.state.event.slug) as current:
            where = f"round {view.round.number}, {game.place}"
            summary = f"Looked at the marker values{' and hidden company' * hides} of {where}"
            current.note(LogAction.MARKERS_REVEAL, summary, game_id=game.id)
    return replace(view, revealed=True)
