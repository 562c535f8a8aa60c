"""The one thing that a judge should do next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from app.rules.event import GameStatus
from app.services.core.records import winning_seat
from app.services.core.state import EventState
from app.services.entries.places import why_no_room
from app.services.entries.readiness import Cause, ListStatus, find_shortfalls
from app.services.games.clock import clock_state, seconds_left
from app.services.guidance.entries import Entries, Unready, by_player
from app.services.guidance.offers import Act, Offer
from app.services.rounds import rounds
from app.services.rounds.last_days import usual_last_day
from app.store.tables import Game, Player, Round


class JudgeStepKind(StrEnum):
    GET_PLAYERS = auto()
    TOO_FEW_PLAYERS = auto()
    PLAYER_NOT_READY = auto()
    PLAYERS_NOT_READY = auto()
    PAIR_ROUND = auto()
    PAIR_FINAL = auto()
    PUBLISH_DRAFT = auto()
    DRAFT_RESCORED = auto()
    """It can be published, though the standings that it was made from have changed."""
    DRAFT_OUTDATED = auto()
    FINISH_EARLIER_GAME = auto()
    START_CLOCK = auto()
    AWAIT_RESULTS = auto()
    SOME_OUT_OF_TIME = auto()
    TIME_IS_UP = auto()
    ACCEPT_REPORTS = auto()
    LEAGUE_IN_PLAY = auto()
    CHAMPION = auto()
    CHAMPION_BY_PLACE = auto()
    """Nobody won the final."""
    AWAY = auto()
    """It is being run on another computer, so this copy would refuse every act."""


Kind = JudgeStepKind


@dataclass(frozen=True)
class JudgeStep:
    kind: JudgeStepKind
    offers: Sequence[Offer] = ()
    round: Round | None = None
    number: int | None = None
    """Of the round to pair."""
    games: Sequence[Game] = ()
    """Those that the step waits for."""
    out_of_time: Sequence[Game] = ()
    players: Sequence[Player] = ()
    """Those to be paired, or the champion."""
    unready: Sequence[Unready] = ()
    """Each has an offer of his own, besides the step's."""
    own_lists_open: bool = False
    """Whether some of the unready could add their lists themselves."""
    reason: str | None = None
    """What stands in the way, as the refusal would put it."""

    @property
    def in_play(self) -> bool:
        """Whether the step is only to see games through."""
        return bool(self.games)


def judge_step(state: EventState, lists: ListStatus) -> JudgeStep:
    if state.event.away:
        return JudgeStep(Kind.AWAY)
    if state.settings.league and (step := _league_in_play(state, lists)):
        return step
    if (unfinished := state.unfinished) and not state.settings.league:
        round_, game = unfinished[0]
        if round_ is not state.rounds[-1]:
            report = Offer(Act.REPORT_RESULT, primary=True, game=game)
            return JudgeStep(Kind.FINISH_EARLIER_GAME, [report], round_, games=[game])
        return _in_play(state, round_)
    if state.draft:
        return _with_draft(state, state.draft, lists)
    if state.champion:
        return _over(state, state.champion)
    return _pairing(state, lists)


def _league_in_play(state: EventState, lists: ListStatus) -> JudgeStep | None:
    """Until the round's last day; after that, only if open games hold everything else up (L2)."""
    round_, games = state.current_round, [game for _, game in state.unfinished]
    if not (round_ and round_.last_day and games) or (state.draft and not state.draft.final):
        return None
    has_more = round_.number < state.settings.rounds
    if has_more and (round_.last_day < state.today or not state.open_games[round_.number]):
        return None
    early = []
    if has_more and (following := _pairing(state, lists)).kind == Kind.PAIR_ROUND:
        early = [replace(offer, primary=False) for offer in following.offers]
    enter = [Offer(Act.REPORT_RESULT, game=game) for game in games]
    return JudgeStep(Kind.LEAGUE_IN_PLAY, [*early, *enter], round_, games=games)


def _pairing(state: EventState, lists: ListStatus) -> JudgeStep:
    number = len(state.rounds) + 1
    if refusal := rounds.why_not_pair(state, number):
        return _too_few(state, refusal.message)
    seated = rounds.to_be_seated(state, number)
    if step := _not_ready(state, lists, seated):
        return step
    day = usual_last_day(state) if state.settings.league else None
    pair = [Offer(Act.PAIR, primary=True, number=number, day=day)]
    if number > state.settings.rounds:
        finalists = [state.players[id_] for id_ in state.standings.finalists or ()]
        return JudgeStep(Kind.PAIR_FINAL, pair, number=number, players=finalists)
    return JudgeStep(Kind.PAIR_ROUND, pair, number=number, players=state.to_pair(number))


def _in_play(state: EventState, round_: Round) -> JudgeStep:
    games = state.open_games[round_.number]
    if clock_state(round_) == "ready" and not any(g.result for g in state.games[round_.number]):
        start = Offer(Act.START_CLOCK, primary=True, round=round_)
        return JudgeStep(Kind.START_CLOCK, [start], round_, games=games)
    playing = [game for game in games if game.status == GameStatus.PLAYING]
    if not playing:
        accept = [Offer(Act.CONFIRM_RESULT, primary=True, game=game) for game in games]
        return JudgeStep(Kind.ACCEPT_REPORTS, accept, round_, games=games)
    late = [game for game in playing if seconds_left(state.settings, round_, game) <= 0]
    kind = Kind.SOME_OUT_OF_TIME if late else Kind.AWAIT_RESULTS
    if len(late) == len(playing):
        kind = Kind.TIME_IS_UP
    enter = [Offer(Act.REPORT_RESULT, primary=True, game=game) for game in playing]
    return JudgeStep(kind, enter, round_, games=games, out_of_time=late)


def _with_draft(state: EventState, draft: Round, lists: ListStatus) -> JudgeStep:
    again = Offer(Act.PAIR_AGAIN, primary=True, round=draft)
    may_pair_again = rounds.may_pair_again(state, draft, lists)
    if refusal := rounds.why_not_publish(state, draft):
        # Once the draft is gone, the next step says what keeps the round from being paired.
        offer = again if may_pair_again else Offer(Act.WITHDRAW_ROUND, primary=True, round=draft)
        return JudgeStep(Kind.DRAFT_OUTDATED, [offer], draft, reason=refusal.message)
    if step := _not_ready(state, lists, state.seated(draft)):
        return step
    if state.draft_outdated and may_pair_again:
        return JudgeStep(Kind.DRAFT_RESCORED, [again, Offer(Act.PUBLISH, round=draft)], draft)
    return JudgeStep(Kind.PUBLISH_DRAFT, [Offer(Act.PUBLISH, primary=True, round=draft)], draft)


def _over(state: EventState, champion: Player) -> JudgeStep:
    last = state.rounds[-1]
    awards = state.awards(last, state.games[last.number][0]) if last.final else None
    by_place = awards and not winning_seat(awards)
    kind = Kind.CHAMPION_BY_PLACE if by_place else Kind.CHAMPION
    return JudgeStep(kind, round=last, players=[champion])


def _too_few(state: EventState, reason: str) -> JudgeStep:
    if not state.rounds:
        kind = Kind.GET_PLAYERS if len(state.active) < 2 else Kind.TOO_FEW_PLAYERS
        why = reason if kind == Kind.TOO_FEW_PLAYERS else None
        return JudgeStep(kind, [Offer(Act.ADD_PLAYER, primary=True)], reason=why)
    add = [] if why_no_room(state) else [Offer(Act.ADD_PLAYER, primary=True)]
    end = Offer(Act.END_EVENT, primary=not add, number=len(state.rounds))
    return JudgeStep(Kind.TOO_FEW_PLAYERS, [*add, end], reason=reason)


def _not_ready(state: EventState, lists: ListStatus, seated: Collection[int]) -> JudgeStep | None:
    if not (blocking := rounds.in_the_way(find_shortfalls(state, lists), seated)):
        return None
    entries = Entries(state, by_player(blocking))
    offers = []
    # Dropping the absent is no way on unless two would be left to play.
    if entries.drop_absent and entries.checked_in > 1:
        offers.append(entries.drop_absent)
    if no_lists := any(each.cause == Cause.NO_LIST for each in blocking):
        offers.append(Offer(Act.PLAY_WITHOUT_LISTS))
    return JudgeStep(
        Kind.PLAYER_NOT_READY if len(entries.unready) == 1 else Kind.PLAYERS_NOT_READY,
        offers,
        unready=list(entries.unready.values()),
        own_lists_open=no_lists and state.lists_open,
    )
