"""All that a judge is shown of what to do, read at one moment."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app.errors import Conflict
from app.rules.event import GameStatus, PlayerStatus
from app.services.core.access import Actor
from app.services.core.lookup import find_event
from app.services.core.reading import shared_state
from app.services.core.state import EventState
from app.services.entries.readiness import ListStatus, Shortfall, find_shortfalls, list_status
from app.services.games.clock import clock_state
from app.services.guidance.entries import Entries, by_player
from app.services.guidance.judge import JudgeStep, judge_step
from app.services.guidance.offers import Act, Offer
from app.services.guidance.queue import Queue, judge_queue
from app.services.rounds.finals import OvertakenFinal, overtaken_final
from app.services.rounds.rounds import why_not_pair, why_not_withdraw, without_latest_round
from app.services.rounds.seating import why_not_reseat, why_not_swap_fixtures
from app.store.database import Database
from app.store.tables import JudgeCall, Player, Round


@dataclass(frozen=True)
class Board:
    """The round in play."""

    round: Round
    counts: Counter[GameStatus]
    clock_offers: list[Offer]
    """Empty once every game is final, when the clock no longer matters."""


@dataclass(frozen=True)
class RoundChoices:
    """What can be done to one round."""

    step: JudgeStep | None
    """For a draft, what becomes of it next."""
    swappable: Sequence[Player] = ()
    possible_finalists: Sequence[Player] = ()
    withdraw: Offer | None = None
    cannot_withdraw: Conflict | None = None
    """For the latest round only, since nobody expects to withdraw an earlier one."""


@dataclass(frozen=True)
class ToDo:
    state: EventState
    lists: ListStatus
    calls: list[JudgeCall]
    final: OvertakenFinal | None

    @cached_property
    def step(self) -> JudgeStep:
        return judge_step(self.state, self.lists)

    @cached_property
    def queue(self) -> Queue:
        return judge_queue(self.state, self.lists, self.calls, self.final)

    @cached_property
    def shortfalls(self) -> list[Shortfall]:
        return find_shortfalls(self.state, self.lists)

    @cached_property
    def entries(self) -> Entries:
        return Entries(self.state, by_player(self.shortfalls))

    @cached_property
    def board(self) -> Board | None:
        if (round_ := self.state.current_round) is None:
            return None
        games = self.state.games[round_.number]
        acts = {
            "ready": [Act.START_CLOCK],
            "running": [Act.PAUSE_CLOCK],
            "paused": [Act.START_CLOCK, Act.RESET_CLOCK],
        }[clock_state(round_)]
        has_clock = self.state.open_games[round_.number] and not round_.last_day
        return Board(
            round_,
            Counter(game.status for game in games),
            [Offer(act, round=round_) for act in acts if has_clock and not self.state.event.away],
        )

    def choices_for(self, round_: Round) -> RoundChoices:
        state = self.state
        if state.event.away or round_.number != len(state.rounds):
            return RoundChoices(None)
        seated, cannot_withdraw = state.seated(round_), why_not_withdraw(state, round_)
        placed = [
            player
            for player in state.by_name
            if not player.stand_by and (player.status == PlayerStatus.ACTIVE or player.id in seated)
        ]
        may_name = round_.final and not (
            cannot_withdraw or why_not_pair(without_latest_round(state), round_.number)
        )
        fixed = state.settings.round_robin and why_not_swap_fixtures(state, round_)
        return RoundChoices(
            None if round_.published else self.step,
            swappable=[] if fixed or why_not_reseat(state, round_) else placed,
            possible_finalists=[p for p in placed if may_name and p.status == PlayerStatus.ACTIVE],
            withdraw=None if cannot_withdraw else Offer(Act.WITHDRAW_ROUND, round=round_),
            cannot_withdraw=cannot_withdraw,
        )


def read_to_do(db: Database, actor: Actor, slug: str) -> ToDo:
    with db.read() as session:
        event = find_event(session, slug)
        actor.require_judge(event.id)
        state = shared_state(db, session, actor, event)
        return ToDo(
            state,
            list_status(session, state),
            list(state.calls.values()),
            overtaken_final(session, state),
        )
