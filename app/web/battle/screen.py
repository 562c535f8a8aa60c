"""What the macros in `templates/battle/` and the scripts in `static/battle/` are given."""

from dataclasses import dataclass, replace
from typing import Self

from pydantic import BaseModel

from app.rules.battle import HiddenCompany, Made
from app.rules.battle.marks import FREE_ROUNDS, LAST_TURN
from app.rules.event.declared import sides_by_seat
from app.rules.scoring import KnownMarker
from app.rules.table.briefing import Movers, order_of_movement
from app.rules.terms import Seat, Side
from app.services.core import marks
from app.services.games.battles import BattleView, battle_of
from app.services.games.briefings import GameBriefing
from app.services.games.games import GameView
from app.services.guidance.in_game import may_answer
from app.web.aids.by_quality import QualityCalculator, quality_calculators
from app.web.kit.live import Live


class Facts(BaseModel):
    """The record as anybody may see it, since phones lie on the table."""

    sides: str
    revision: int
    made: tuple[Made, ...]
    hidden: HiddenCompany | None
    markers: list[KnownMarker]
    closed: bool

    @classmethod
    def of(cls, battle: BattleView) -> Self:
        return cls(
            sides=marks.sides(battle.game.game),
            revision=battle.revision,
            made=battle.record.made,
            hidden=battle.open_hidden,
            markers=list(battle.forces.markers),
            closed=battle.closed,
        )


@dataclass(frozen=True)
class Secrets:
    values: dict[str, int]
    hidden: HiddenCompany | None


@dataclass(frozen=True)
class BattleScreen:
    battle: BattleView
    address: str
    """Of the record. Marks are posted to it."""
    has_secrets: bool
    """Whether this reader could have any to ask for."""
    secrets: Secrets | None
    """Only in the answer that he has asked for."""
    free_rounds: int = FREE_ROUNDS
    last_turn: int = LAST_TURN

    @property
    def game(self) -> GameView:
        return self.battle.game

    @property
    def facts(self) -> Facts:
        return Facts.of(self.battle)

    @property
    def id(self) -> str:
        """The scripts paint over the forces, which are drawn again only if this changes."""
        names = [player.name for player in self.game.players.values()]
        return marks.of(self.game.game.id, marks.sides(self.game.game), names, self.game.battalions)

    @property
    def short_names(self) -> dict[Seat, str]:
        """One word that tells the players apart, since a stand has little room to say who."""
        words = {seat: player.name.split() for seat, player in self.game.players.items()}
        sides = {seat: each.side.title() for seat, each in self.battle.forces.battalions.items()}
        sides = {seat: seat.upper() for seat in sides} if self.game.game.is_exercise else sides
        ends = ({seat: each[end] for seat, each in words.items()} for end in (0, -1))
        telling = (each for each in ends if each["a"][:4] != each["b"][:4])
        return next((each for each in telling if not any(map(str.isdigit, each.values()))), sides)

    @property
    def colours(self) -> dict[Seat, Side]:
        """As on the map, so that the two forces differ in an exercise too."""
        return sides_by_seat("b" if self.game.game.axis == "b" else "a")

    @property
    def time_is_up(self) -> bool:
        """For a player who has yet to send the sheet."""
        return self.game.seconds_left <= 0 and bool(self.game.seat) and not self.game.game.result

    @property
    def report_waits(self) -> bool:
        """For a player whose opponent has reported."""
        return bool(self.game.seat) and may_answer(self.game)

    @property
    def movement(self) -> list[Movers]:
        return order_of_movement(self.battle.forces.battalions)

    @property
    def calculators(self) -> list[QualityCalculator]:
        return quality_calculators()

    def followed_by(self, live: Live) -> Live:
        return replace(live, battle=self.game.game.id, marked=self.battle.revision)


def battle_screen(
    view: GameView, briefing: GameBriefing, address: str, *, asked: bool
) -> BattleScreen | None:
    if (battle := battle_of(view)) is None:
        return None
    defender = battle.forces.defender
    may_know_hidden = defender is not None and (view.by_judge or view.seat == defender)
    secrets = Secrets(battle.values if briefing.revealed else {}, battle.hidden) if asked else None
    return BattleScreen(battle, address, briefing.may_reveal or may_know_hidden, secrets)
