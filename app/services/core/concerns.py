"""What a write concerns. It is worked out from the rows changed, so no write can forget to say."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import Self

from sqlalchemy import event as hooks
from sqlalchemy import or_
from sqlalchemy.orm import ORMExecuteState
from sqlalchemy.orm.attributes import instance_state
from sqlmodel import Session, col, select

from app.rules.event import GameStatus
from app.services.core.lookup import settings_of
from app.store.tables import (
    Adjustment,
    Announcement,
    ArmyList,
    Event,
    Game,
    LogEntry,
    Player,
    Prize,
    Round,
    Ruling,
    Tie,
    utc_now,
)
from app.store.tables.base import Document

MOST_CONCERNS = 40
"""A write that has more, such as an import, concerns the whole event."""

_PRIVATE_COLUMNS = {"contact", "fixed_table", "shares_contact", "paid", "answers", "door_code"}
_SEEN_BY_THE_ROOM = (Event, Round, Game, Player, ArmyList, Adjustment)


class ChangeKind(StrEnum):
    EVENT = auto()
    ROUND = auto()
    GAME = auto()
    PLAYER = auto()
    STANDINGS = auto()
    RULINGS = auto()


@dataclass(frozen=True)
class Concern:
    """One thing that a write changed. Nothing in a draft is ever one."""

    kind: ChangeKind
    round: int | None = None
    game: int | None = None
    player: int | None = None
    phones: tuple[int, ...] = ()
    """The players whose own pages show it."""
    public: bool = True
    """If not, even that it happened is only for those players and the judges."""

    def stored(self) -> Document:
        return asdict(self)

    @classmethod
    def from_stored(cls, stored: Document) -> Self:
        typed: Document = {"kind": ChangeKind(stored["kind"]), "phones": tuple(stored["phones"])}
        return cls(**stored | typed)


WHOLE_EVENT = Concern(ChangeKind.EVENT)
STANDINGS = Concern(ChangeKind.STANDINGS)


@dataclass(frozen=True)
class Touched:
    row: object
    earlier: Document | None
    """The old value of each column that changed. None if the row was added or deleted."""


class ConcernWatcher:
    """Watches one write's session."""

    def __init__(self, session: Session, event: Event) -> None:
        self._session = session
        self._event = event
        self.touched: list[Touched] = []
        self._in_bulk = False
        hooks.listen(session, "before_flush", self._note_rows)
        hooks.listen(session, "do_orm_execute", self._note_statement)

    def concerns(self) -> list[Concern]:
        self._session.flush()
        found: dict[Concern, None] = {}
        for touched in self.touched:
            found |= dict.fromkeys(self._of(touched))
            if self._in_bulk or len(found) > MOST_CONCERNS:
                return [WHOLE_EVENT]
        return [WHOLE_EVENT] if self._in_bulk else list(found)

    def _note_rows(self, session: Session, *_: object) -> None:
        self.touched += [Touched(row, None) for row in (*session.new, *session.deleted)]
        for row in session.dirty:
            histories = ((each.key, each.history) for each in instance_state(row).attrs)
            earlier = {key: next(iter(h.deleted), None) for key, h in histories if h.has_changes()}
            if earlier:
                self.touched.append(Touched(row, earlier))

    def _note_statement(self, statement: ORMExecuteState) -> None:
        if not statement.is_select and statement.bind_mapper:
            self._in_bulk |= statement.bind_mapper.class_ in _SEEN_BY_THE_ROOM

    def _of(self, touched: Touched) -> Iterator[Concern]:
        earlier = touched.earlier
        match touched.row:
            case Event() | Announcement():
                yield WHOLE_EVENT
            case Round() as round_:
                yield from _of_round(round_, earlier)
            case Game() as game:
                yield from self._of_game(game, earlier or {})
            case Player(id=player_id):
                if earlier and set(earlier) <= _PRIVATE_COLUMNS:
                    yield _private(player_id)
                else:
                    yield self._public(player_id)
                    if earlier is None or set(earlier) != {"checked_in"}:
                        yield STANDINGS
            case ArmyList(player_id=player_id):
                yield self._public(player_id) if self._lists_public() else _private(player_id)
            case Adjustment(player_id=player_id):
                yield from (self._public(player_id), STANDINGS)
            case Tie(player_id=player_id) if earlier:
                yield self._public(player_id)
            case Prize() if earlier is None or not set(earlier) <= {"voters", "tally"}:
                yield WHOLE_EVENT
            case Ruling():
                yield Concern(ChangeKind.RULINGS)
            case LogEntry(player_id=int(player_id)):
                yield _private(player_id)  # Such as a call for a judge, or a replaced link.

    def _of_game(self, game: Game, earlier: Document) -> Iterator[Concern]:
        round_ = self._session.get(Round, game.round_id)
        if round_ and round_.published:
            unseated = (earlier[seat] for seat in ("a_id", "b_id") if seat in earlier)
            phones = (game.a_id, game.b_id, *unseated)
            yield Concern(ChangeKind.GAME, round=round_.number, game=game.id, phones=phones)
            if GameStatus.FINAL in (game.status, earlier.get("status")):
                yield STANDINGS

    def _public(self, player_id: int) -> Concern:
        """His opponent's page shows his name, his lists and whether he has dropped."""
        games = select(Game.a_id, Game.b_id).join(Round, col(Round.id) == Game.round_id)
        open_games = games.where(
            or_(col(Game.a_id) == player_id, col(Game.b_id) == player_id),
            Game.status != GameStatus.FINAL,
            Round.published,
        )
        seated = {id_ for seats in self._session.exec(open_games) for id_ in seats}
        return Concern(ChangeKind.PLAYER, player=player_id, phones=(*seated | {player_id},))

    def _lists_public(self) -> bool:
        published = select(Round.id).where(Round.event_id == self._event.id, Round.published)
        begun = self._session.exec(published).first() is not None
        return settings_of(self._event).shows_lists(utc_now(), begun=begun)


def _of_round(round_: Round, earlier: Document | None) -> Iterator[Concern]:
    if round_.number == 1 and earlier is None:
        yield WHOLE_EVENT  # Even as a draft it closes registration, which all can see.
    if round_.published:
        yield Concern(ChangeKind.ROUND, round=round_.number)
        if earlier is None or not set(earlier) <= {"clock_seconds", "clock_running_since"}:
            yield STANDINGS


def _private(player_id: int) -> Concern:
    return Concern(ChangeKind.PLAYER, player=player_id, phones=(player_id,), public=False)
