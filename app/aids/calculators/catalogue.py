"""Every calculator. A line here gives it a page, an API route and a place on the index."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

from app.aids.calculators import air, assault, command, fire, movement, sight
from app.aids.calculators.base import Answer, DiceQuestion, Question


@dataclass(frozen=True)
class Calculator:
    slug: str
    title: str
    solve: Callable[[Any], Answer]
    start: dict[str, Any]
    """The question that the page opens with, and the API's example."""

    @property
    def question(self) -> type[Question]:
        model: type[Question] = get_type_hints(self.solve)["question"]
        return model

    @property
    def answer(self) -> type[Answer]:
        model: type[Answer] = get_type_hints(self.solve)["return"]
        return model

    @property
    def uses_dice(self) -> bool:
        return issubclass(self.question, DiceQuestion)

    @property
    def restates_its_rule(self) -> bool:
        """Reading it is then quicker than asking, so pages show the rule. The API answers."""
        return self.slug in _ONLY_A_RULE


_ONLY_A_RULE = {
    *("close-fire", "french-rate-of-fire", "anti-tank-rifle", "direct-he", "full-advance"),
    *("patrol", "woods", "smoke", "order-reach", "vehicle-command", "recon-morale"),
}
_REGULAR = {"quality": "regular"}

_EVERY = (
    Calculator(
        "close-assault", "Close assault", assault.close_assault, {"a": _REGULAR, "b": _REGULAR}
    ),
    Calculator("vehicle-assault", "Assault on a vehicle", assault.vehicle_assault, {"modifier": 0}),
    Calculator("hit-counters", "Hit counters", fire.hit_counters, _REGULAR),
    Calculator("close-fire", "Close Fire", fire.close_fire, {"distance": 10}),
    Calculator(
        "french-rate-of-fire", "French rate of fire", fire.french_rate_of_fire, {"charted": 3}
    ),
    Calculator("anti-tank-rifle", "Anti-tank rifle", fire.anti_tank_rifle, {"hits": 2}),
    Calculator("direct-he", "Direct HE on armour", fire.direct_he, {"hits": 1}),
    Calculator(
        "converged-sheaf",
        "Converged sheaf",
        fire.converged_sheaf,
        {"hit_number": 0, "sheaf_modifier": 0},
    ),
    Calculator("disengage", "May it disengage?", movement.disengage, _REGULAR),
    Calculator("cautious-advance", "Cautious Advance", movement.cautious_advance, {"distance": 12}),
    Calculator("full-advance", "Halted Full Advance", movement.full_advance, {"enemy_gone": True}),
    Calculator("patrol", "Patrols", movement.patrol, {"fired_at": True}),
    Calculator(
        "woods",
        "Sight in woods",
        sight.woods,
        {"observer": "inside", "target": "inside", "distance": 1},
    ),
    Calculator("smoke", "Indirect smoke", sight.smoke, {"turn": 1}),
    Calculator(
        "jamming", "Radio jamming", command.jamming, {"jammer": "regular", "issuer": "regular"}
    ),
    Calculator("order-reach", "Reach of an order", command.order_reach, {"distance": 6}),
    Calculator("vehicle-command", "Vehicle command", command.vehicle_command, {"sees_place": True}),
    Calculator("recon-morale", "Recon and morale", command.recon_morale, {"seen": True}),
    Calculator("aa-fire", "AA fire and damage", air.aa_fire, {"crew": "regular"}),
    Calculator("air-visibility", "Air visibility", air.air_visibility, {"levels_above_medium": 0}),
)

CALCULATORS = {calculator.slug: calculator for calculator in _EVERY}
