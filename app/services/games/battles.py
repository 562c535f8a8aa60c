"""A game's battle record, which its players mark as they play (G1–G4).

A mark is no change to the event. It is not logged and raises only the record's own revision, so
nobody hears of it but those who follow this game.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app.errors import Code, Conflict
from app.rules.battle import BattleMark, Bounds, Forces, HiddenCompany, Record, running_score
from app.rules.event import GameStatus
from app.rules.scoring import Sheet
from app.rules.terms import Seat
from app.services.core import marks as seen_marks
from app.services.core.access import Actor
from app.services.core.audiences import Audience
from app.services.core.change import change_game
from app.services.core.lookup import row_by_id
from app.services.core.streams import Followed, Subscription, Topic, marks_subscription
from app.services.games.games import GameView, view_game
from app.services.games.scenarios import forces_of
from app.store.database import Database
from app.store.tables import Battle, BattleKey, Event, Game, Scenario

MOST_SENDINGS = 10_000
"""For one game. A mark every ten seconds for three hours is about a thousand."""


@dataclass(frozen=True)
class BattleView:
    """Present `hidden` and `score` from here: `record` holds the Defender's secret."""

    game: GameView
    forces: Forces
    record: Record

    @property
    def revision(self) -> int:
        return self.game.battle.revision if self.game.battle else 0

    @property
    def closed(self) -> bool:
        return self.game.game.status == GameStatus.FINAL

    @cached_property
    def sheet(self) -> Sheet:
        return self.record.sheet(self.forces)

    @property
    def values(self) -> dict[str, int]:
        """The markers' values that the reader may know (M9)."""
        layout, result = self.game.layout, self.game.result
        placed = {marker.id: marker.value for marker in layout.markers} if layout else {}
        turned = result.sheet.markers if self.closed and result and result.sheet else []
        known = placed | {marker.id: marker.value for marker in turned}
        return {id_: value for id_, value in known.items() if value}

    @property
    def score(self) -> dict[Seat, Bounds]:
        return running_score(self.sheet, self.values, self.game.settings.marker_scoring)

    @property
    def hidden(self) -> HiddenCompany | None:
        """As the reader may know it (G4)."""
        own = self.game.seat is not None and self.game.seat == self.forces.defender
        return self.record.hidden if own or self.game.revealed else self.open_hidden

    @property
    def open_hidden(self) -> HiddenCompany | None:
        """As anybody may know it."""
        return self.record.hidden and self.record.hidden.concealed()


def record_of(game: Game, battle: Battle | None) -> Record:
    """Empty if it was kept for other sides or other players."""
    if battle is None or battle.sides != seen_marks.sides(game):
        return Record()
    return Record.model_validate(battle.record)


def battle_of(view: GameView) -> BattleView | None:
    """None until sides are set."""
    if view.scenario is None:
        return None
    return BattleView(view, forces_of(view.scenario), record_of(view.game, view.battle))


def view_battle(db: Database, actor: Actor, game_id: int, *, reveal: bool = False) -> BattleView:
    return require_battle(view_game(db, actor, game_id, reveal=reveal))


def require_battle(view: GameView) -> BattleView:
    if battle := battle_of(view):
        return battle
    raise _no_sides()


def battle_subscription(
    db: Database, event: Event, game_id: int, audience: Audience, seen: int | None
) -> Subscription | None:
    """None if the event has no such game, as when a page is older than a new pairing."""
    with db.read() as session:
        game = row_by_id(session, Game, game_id)
    if game is None or game.event_id != event.id:
        return None
    return marks_subscription(db, Topic(Followed.BATTLE, game_id), audience, seen)


def mark_battle(
    db: Database,
    actor: Actor,
    game_id: int,
    key: str,
    marks: Sequence[BattleMark],
    seen: str | None = None,
) -> None:
    """All the marks or none. A key that this sender has used in this game changes nothing."""
    with change_game(db, actor, game_id) as current:
        session, game = current.session, current.game
        digest = _digest(actor, key)
        if session.get(BattleKey, (game.id, digest)):
            return
        current.require_here()
        if game.status == GameStatus.FINAL:
            raise Conflict("The result is final, so the record is closed.", code=Code.RESULT_FINAL)
        if (scenario := session.get(Scenario, game.id)) is None:
            raise _no_sides()
        seen_marks.check_seen(seen, seen_marks.sides(game), "who plays which side")
        battle = session.get(Battle, game.id) or Battle(game_id=game.id)
        if battle.revision >= MOST_SENDINGS:
            raise Conflict(
                f"A record takes marks at most {MOST_SENDINGS:,} times. Fill in the score sheet.",
                code=Code.LIMIT_REACHED,
            )
        before = record_of(game, battle)
        record = before.with_marks(marks, current.seat or "judge", forces_of(scenario))
        session.add_all([keep_record(battle, game, record), BattleKey(game_id=game.id, key=digest)])
        if record.turn != before.turn:
            current.event.turns_marked += 1
        db.announce(session)


def keep_record(battle: Battle, game: Game, record: Record) -> Battle:
    battle.sides, battle.turn = seen_marks.sides(game), record.turn
    battle.record = record.model_dump(mode="json")
    battle.revision += 1
    return battle


def _digest(actor: Actor, key: str) -> str:
    sender = f"{actor.player_id} {actor.account_id} {key}"
    return hashlib.sha256(sender.encode()).hexdigest()[:24]


def _no_sides() -> Conflict:
    return Conflict("The battle record begins once sides are set.", code=Code.SIDES_NOT_SET)
