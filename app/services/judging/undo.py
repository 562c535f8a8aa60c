"""Undoing what is in the log. One planner decides both the offer and the act."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from sqlmodel import Session, col, select

from app.errors import Code, Conflict, NotFound, Refusal
from app.rules.event import GameStatus, LogAction, PlayerStatus
from app.rules.event.actions import NEW_SCENARIO_ACTIONS, RESULT_ACTIONS
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.loading import load_state
from app.services.core.lookup import find_event, row_by_id
from app.services.core.reading import shared_state
from app.services.core.state import EventState
from app.services.entries.places import set_status, why_not_admit
from app.services.games.results import result_fields, time_report
from app.services.games.sides import undo_sides_of_slip
from app.services.judging.adjustments import take_back
from app.services.rounds.latecomers import restore_bye, why_not_restore_bye
from app.services.rounds.seating import undo_swap, why_not_undo_swap
from app.store.database import Database
from app.store.tables import Game, LogEntry, Player

_Undo = Callable[[Change], None]


def undoable(db: Database, actor: Actor, slug: str, entries: Sequence[LogEntry]) -> set[int]:
    """The ids of those of these entries that `undo` would accept now."""
    found = set()
    with db.read() as session:
        event = find_event(session, slug)
        actor.require_judge(event.id)
        if event.away:
            return set()
        planner = _Planner(session, shared_state(db, session, actor, event), entries)
        for entry in entries:
            with suppress(Refusal):
                planner.plan(entry)
                found.add(entry.id)
    return found


def undo(db: Database, actor: Actor, slug: str, entry_id: int) -> LogEntry:
    """Put back what an entry changed, unless it has changed again since. This is logged too."""
    with change(db, actor, slug) as current:
        session = current.session
        entry = row_by_id(session, LogEntry, entry_id)
        if entry is None or entry.event_id != current.event.id:
            raise NotFound(f"The log has no entry {entry_id}.")
        put_back = _Planner(session, load_state(session, current.event), [entry]).plan(entry)
        put_back(current)
        entry.undone = True
    return entry


class _Planner:
    """For an entry, the function that undoes it, or a refusal. Planning changes nothing."""

    def __init__(self, session: Session, state: EventState, entries: Sequence[LogEntry]) -> None:
        self.session, self.state = session, state
        self.oldest = min((entry.id for entry in entries), default=0)

    def plan(self, entry: LogEntry) -> _Undo:
        if entry.undone:
            raise Conflict("That has already been undone.", code=Code.NOTHING_TO_UNDO)
        if entry.action in RESULT_ACTIONS:
            return self._result(entry)
        match entry.action:
            case LogAction.PLAYER_DROP | LogAction.PLAYER_RETURN:
                return self._status(entry)
            case LogAction.ROUND_SWAP:
                return self._swap(entry)
            case LogAction.ROUND_BYE_TAKEN:
                return self._bye(entry)
            case LogAction.POINTS_ADJUST:
                return self._adjustment(entry)
        raise Conflict(
            "Only a result, a drop, a return, a swap, a bye taken back or a penalty can be undone.",
            code=Code.NOTHING_TO_UNDO,
        )

    def _result(self, entry: LogEntry) -> _Undo:
        game, before = self._games.get(entry.game_id), entry.before
        if game is None or before is None:
            raise Conflict("That game's round has been withdrawn.", code=Code.SUPERSEDED)
        if result_fields(game) != entry.after:
            raise _changed_since(f"The result {game.where}")
        since = {action for id_, action in self._set_ups[game.id] if id_ > entry.id}
        if LogAction.GAME_RESEAT in since or (since and "sheet" in (before["result"] or {})):
            raise Conflict(
                f"{game.title} has been set up again since, so that result is void.",
                code=Code.SUPERSEDED,
            )

        def put_back(current: Change) -> None:
            game.sqlmodel_update(before | {"status": GameStatus(before["status"])})
            time_report(game, current.settings)
            summary = f"Undid “{entry.summary}”"
            current.log(
                LogAction.RESULT_UNDONE, summary, before=entry.after, after=before, game=game
            )
            undo_sides_of_slip(current, game, entry)

        return put_back

    def _status(self, entry: LogEntry) -> _Undo:
        player = self._player(entry)
        if entry.before is None or {"status": player.status} != entry.after:
            raise _changed_since(f"The entry of {player.name}")
        status = PlayerStatus(entry.before["status"])
        if status == PlayerStatus.ACTIVE and (refusal := why_not_admit(self.state, player)):
            raise refusal
        if status == PlayerStatus.WAITING and player.had_place:
            raise Conflict(f"{player.name} has been given a place since.", code=Code.SUPERSEDED)
        if status == PlayerStatus.DROPPED:
            action, what = LogAction.PLAYER_DROP, "dropped again: return undone"
        else:
            action, what = LogAction.PLAYER_RETURN, "is back: drop undone"
        return lambda current: set_status(current, player, status, action, what)

    def _swap(self, entry: LogEntry) -> _Undo:
        before, after = entry.before, entry.after
        assert before is not None and after is not None
        if refusal := why_not_undo_swap(self.state, after):
            raise refusal
        return lambda current: undo_swap(current, self.state, before, after)

    def _bye(self, entry: LogEntry) -> _Undo:
        player, rounds = self._player(entry), self.state.rounds
        if not rounds or entry.after != {"round": rounds[-1].number}:
            raise Conflict("That round is no longer the latest.", code=Code.SUPERSEDED)
        if refusal := why_not_restore_bye(self.state, rounds[-1], player):
            raise refusal
        return lambda current: restore_bye(current, rounds[-1], player)

    def _adjustment(self, entry: LogEntry) -> _Undo:
        same = [
            each
            for each in self.state.adjustments
            if each.player_id == entry.player_id
            and {"points": each.points, "reason": each.reason} == entry.after
        ]
        if not same:
            raise Conflict("Those points have already been taken back.", code=Code.NOTHING_TO_UNDO)
        return lambda current: take_back(current, same[0])

    def _player(self, entry: LogEntry) -> Player:
        if (player := self.state.players.get(entry.player_id or 0)) is None:
            raise Conflict("That player has been removed.", code=Code.SUPERSEDED)
        return player

    @cached_property
    def _games(self) -> dict[int | None, Game]:
        return {game.id: game for games in self.state.games.values() for game in games}

    @cached_property
    def _set_ups(self) -> defaultdict[int | None, list[tuple[int, str]]]:
        """By game, the entries that changed its players, its sides or its table."""
        later = select(LogEntry.game_id, LogEntry.id, LogEntry.action).where(
            LogEntry.event_id == self.state.event.id,
            LogEntry.id > self.oldest,
            col(LogEntry.action).in_(NEW_SCENARIO_ACTIONS),
        )
        by_game: defaultdict[int | None, list[tuple[int, str]]] = defaultdict(list)
        for game_id, id_, action in self.session.exec(later):
            by_game[game_id].append((id_, action))
        return by_game


def _changed_since(what: str) -> Conflict:
    return Conflict(f"{what} has changed since. Undo the later change first.", code=Code.SUPERSEDED)
