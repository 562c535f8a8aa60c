"""What is waiting for a judge, whatever his next step is."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import islice

from app.rules.event import GameStatus, PlayerStatus, Result
from app.rules.spelling import sort_key
from app.rules.words import day_in_words, listed
from app.services.core.state import EventState
from app.services.entries.readiness import Cause, ListStatus, find_shortfalls
from app.services.guidance.entries import Unready, by_player
from app.services.guidance.offers import Act, Offer
from app.services.rounds.finals import OvertakenFinal
from app.services.rounds.last_days import usual_extension
from app.services.rounds.latecomers import why_not_add_game, why_not_take_bye_back
from app.services.rounds.rounds import may_pair_again
from app.services.rounds.seating import why_not_give_seat
from app.store.tables import Game, JudgeCall, Player, Round

_MOST_SEATS_OFFERED = 3


class QueueKind(StrEnum):
    DISPUTE = auto()
    NO_SHOW = auto()
    DROPPED = auto()
    OVERDUE = auto()
    BYE_DROPPED = auto()
    LEFT_OUT = auto()
    FINALISTS = auto()
    FINAL_OVERTAKEN = auto()
    OUTDATED_DRAFT = auto()
    CALL = auto()
    TYPED_IN_LIST = auto()
    OUTDATED_LIST = auto()
    MISSING_LIST = auto()


@dataclass(frozen=True)
class QueueItem:
    kind: QueueKind
    message: str
    offers: Sequence[Offer] = ()
    round: Round | None = None
    game: Game | None = None
    player: Player | None = None
    call: JudgeCall | None = None


@dataclass(frozen=True)
class Queue:
    decisions: list[QueueItem]
    """What has happened since the round was paired."""
    calls: list[QueueItem]
    lists: list[QueueItem]

    @property
    def urgent(self) -> int:
        """How many people are waiting now. Lists can wait until the next pairing."""
        return len(self.decisions) + len(self.calls)

    @property
    def items(self) -> list[QueueItem]:
        return self.decisions + self.calls + self.lists


def judge_queue(
    state: EventState, lists: ListStatus, calls: Sequence[JudgeCall], final: OvertakenFinal | None
) -> Queue:
    decisions = list(_Decisions(state, lists).find()) if state.rounds else []
    if final:
        decisions.append(_overtaken(final))
    parts = decisions, [_call(state, call) for call in calls], list(_held_lists(state, lists))
    if state.event.away:
        return Queue(*([replace(item, offers=()) for item in part] for part in parts))
    return Queue(*parts)


class _Decisions:
    def __init__(self, state: EventState, lists: ListStatus) -> None:
        self.state, self.lists, self.latest = state, lists, state.rounds[-1]

    def find(self) -> Iterator[QueueItem]:
        state, latest = self.state, self.latest
        for round_, game in state.unfinished:
            yield from self._of_game(round_, game)
        if latest.final:
            yield from self._wrong_finalists()
            return
        yield from self._bye_of_leaver()
        yield from self._left_out()
        if state.draft_outdated:
            message = f"A score has changed since round {latest.number} was drafted."
            yield QueueItem(QueueKind.OUTDATED_DRAFT, message, self._pair_again(latest), latest)

    def _of_game(self, round_: Round, game: Game) -> Iterator[QueueItem]:
        earlier = "" if round_ is self.state.current_round else f" of round {round_.number}"
        seats = self.state.seats(game)
        if game.last_day:
            earlier = f" of round {round_.number} ({seats['a'].name} v {seats['b'].name})"
        table = f"{game.place}{earlier}"
        if game.status == GameStatus.DISPUTED:
            message = f"The result {game.where}{earlier} is disputed. {game.dispute}".strip()
            settle = Offer(Act.REPORT_RESULT, primary=True, game=game)
            yield QueueItem(QueueKind.DISPUTE, message, [settle], round_, game)
            return
        enter = Offer(Act.REPORT_RESULT, game=game)
        accept = Offer(Act.CONFIRM_RESULT, primary=True, game=game)
        if game.result and game.result.get("no_show"):
            # Somebody who is not there cannot confirm it, so this report waits for a judge.
            absent = Result.model_validate(game.result).no_show
            names = [player.name for seat, player in seats.items() if absent in (seat, "both")]
            message = f"{game.title}{earlier} reports that {listed(names)} did not come."
            yield QueueItem(QueueKind.NO_SHOW, message, [accept, enter], round_, game)
            return
        gone = {seat: p for seat, p in seats.items() if p.status != PlayerStatus.ACTIVE}
        for seat, player in gone.items():
            offers = []
            if not game.result:
                who = seat if len(gone) == 1 else "both"
                offers.append(Offer(Act.RECORD_NO_SHOW, primary=True, game=game, seat=who))
                offers += islice(self._seat_takers(round_, player), _MOST_SEATS_OFFERED)
            offers += [*self._pair_again(round_), enter]
            left = "an unconfirmed result" if game.result else "no result"
            message = f"{player.name} has dropped, and {table} has {left}."
            yield QueueItem(QueueKind.DROPPED, message, offers, round_, game, player)
        if not gone and self.state.is_overdue(game):
            yield self._overdue(round_, game)

    def _overdue(self, round_: Round, game: Game) -> QueueItem:
        """L3: nothing is forfeited by itself."""
        assert game.last_day is not None
        seats = self.state.seats(game)
        message = (
            f"{seats['a'].name} v {seats['b'].name}, of round {round_.number}, "
            f"was due by {day_in_words(game.last_day)}."
        )
        offers = [
            Offer(Act.GIVE_LONGER, game=game, day=usual_extension(self.state, game)),
            *(Offer(Act.RECORD_NO_SHOW, game=game, seat=s, players=(p,)) for s, p in seats.items()),
            Offer(Act.RECORD_NO_SHOW, game=game, seat="both", players=tuple(seats.values())),
            Offer(Act.REPORT_RESULT, game=game),
        ]
        return QueueItem(QueueKind.OVERDUE, message, offers, round_, game)

    def _seat_takers(self, round_: Round, leaver: Player) -> Iterator[Offer]:
        for player in (*self._unseated, *self._with_bye):
            if not why_not_give_seat(self.state, round_, player.id, leaver.id):
                yield Offer(Act.GIVE_SEAT, round=round_, players=(player, leaver))

    def _bye_of_leaver(self) -> Iterator[QueueItem]:
        state, round_ = self.state, self.latest
        holder = state.players.get(round_.bye_id or 0)
        if holder and not state.champion and not why_not_take_bye_back(state, round_, holder):
            message = f"{holder.name} has dropped, and has the bye in round {round_.number}."
            offers = [Offer(Act.TAKE_BYE_BACK, round=round_)]
            yield QueueItem(QueueKind.BYE_DROPPED, message, offers, round_, player=holder)

    def _left_out(self) -> Iterator[QueueItem]:
        """Two who are offered a game with each other share one notice."""
        waiting = deque(self._unseated)
        while waiting:
            player = waiting.popleft()
            other = self._opponent_for(player, islice(waiting, 1))
            together = [waiting.popleft()] if waiting and waiting[0] is other else []
            yield self._without_game([player, *together], other)

    def _opponent_for(self, player: Player, latecomers: Iterable[Player]) -> Player | None:
        state = self.state
        for other in (*self._with_bye, *latecomers, *filter(None, [state.stand_by])):
            if not why_not_add_game(state, self.latest, other.id, player.id):
                return other
        return None

    def _without_game(self, players: Sequence[Player], opponent: Player | None) -> QueueItem:
        round_, first = self.latest, players[0]
        unready = filter(None, (self._unready.get(player.id) for player in players))
        offers = [each.list_offer for each in unready if each.list_offer][:1]
        if opponent:
            seats = (opponent, first)
            offers.append(Offer(Act.ADD_GAME, primary=not offers, round=round_, players=seats))
        offers += self._pair_again(round_)
        names = " and ".join(player.name for player in players)
        message = f"{names} {'have' if players[1:] else 'has'} no game in round {round_.number}."
        return QueueItem(QueueKind.LEFT_OUT, message, offers, round_, player=first)

    def _wrong_finalists(self) -> Iterator[QueueItem]:
        """P7: a correction never changes a pairing, but the judge is told."""
        state, final = self.state, self.latest
        [game] = state.games[final.number]
        rightful, seated = set(state.standings.finalists or ()), state.seated(final)
        named_by_a_judge = bool(final.note)
        if game.status == GameStatus.FINAL or named_by_a_judge or rightful <= seated:
            return
        belong, instead = (
            [player for player in state.players.values() if player.id in ids]
            for ids in (rightful - seated, seated - rightful)
        )
        verb = "belongs" if len(belong) == 1 else "belong"
        message = f"{_names(belong)} now {verb} in the final instead of {_names(instead)}."
        offers = self._pair_again(final, primary=True)
        if final.published:
            offers.append(Offer(Act.REPORT_RESULT, game=game))
        yield QueueItem(QueueKind.FINALISTS, message, offers, final, game)

    def _pair_again(self, round_: Round, *, primary: bool = False) -> list[Offer]:
        possible = round_ is self.latest and self._may_pair_again
        return [Offer(Act.PAIR_AGAIN, primary, round=round_)] if possible else []

    @cached_property
    def _may_pair_again(self) -> bool:
        return may_pair_again(self.state, self.latest, self.lists)

    @cached_property
    def _unseated(self) -> list[Player]:
        """Nobody is left out of a final, or of a round that is over."""
        if self.latest.final or (self.latest.published and not self.state.unfinished):
            return []
        seated = self.state.seated(self.latest)
        return [
            player for player in self.state.to_pair(self.latest.number) if player.id not in seated
        ]

    @cached_property
    def _with_bye(self) -> list[Player]:
        return [self.state.players[self.latest.bye_id]] if self.latest.bye_id else []

    @cached_property
    def _unready(self) -> dict[int, Unready]:
        shortfalls = find_shortfalls(self.state, self.lists, self._unseated)
        return by_player(each for each in shortfalls if each.blocks)


def _overtaken(final: OvertakenFinal) -> QueueItem:
    sentences = ["The standings have changed since the final was paired."]
    if final.passed_over:
        verb = "is" if len(final.passed_over) == 1 else "are"
        sentences.append(
            f"{_names(final.passed_over)} {verb} now in the top two "
            f"instead of {_names(final.instead)}."
        )
    if final.new_champion:
        sentences.append(
            f"Nobody won the final, so that makes {final.new_champion.name} the champion."
        )
    offers = [
        Offer(Act.LET_FINAL_STAND, primary=True),
        Offer(Act.CLEAR_RESULT, round=final.round, game=final.game),
    ]
    return QueueItem(
        QueueKind.FINAL_OVERTAKEN, " ".join(sentences), offers, final.round, final.game
    )


def _call(state: EventState, call: JudgeCall) -> QueueItem:
    player = state.players[call.player_id]
    table = f"Table {call.table}: " if call.table else ""
    answer = Offer(Act.CLOSE_CALL, players=(player,))
    message = f"{table}{player.name} calls a judge."
    return QueueItem(QueueKind.CALL, message, [answer], player=player, call=call)


def _held_lists(state: EventState, lists: ListStatus) -> Iterator[QueueItem]:
    shortfalls = find_shortfalls(state, lists)
    for cause, kind, words in (
        (
            Cause.UNAPPROVED_LIST,
            QueueKind.TYPED_IN_LIST,
            "has typed in a battalion, which needs your approval.",
        ),
        (
            Cause.OUTDATED_LIST,
            QueueKind.OUTDATED_LIST,
            "has a battalion that the new army lists forbid. It must be changed or approved.",
        ),
    ):
        for each in by_player(each for each in shortfalls if each.cause == cause).values():
            yield QueueItem(kind, f"{each.player.name} {words}", [each.offer], player=each.player)
    for each in by_player(each for each in shortfalls if each.cause == Cause.NO_LIST).values():
        if (game := _awaiting_sides(state, each.player)) is not None:
            message = f"{each.player.name} lacks a battalion to play {game.where}."
            yield QueueItem(
                QueueKind.MISSING_LIST, message, [each.offer], game=game, player=each.player
            )


def _awaiting_sides(state: EventState, player: Player) -> Game | None:
    games = state.unfinished_games(player.id)
    return next((game for game in games if not (game.axis or game.result)), None)


def _names(players: Sequence[Player]) -> str:
    return listed(sorted((player.name for player in players), key=sort_key))
