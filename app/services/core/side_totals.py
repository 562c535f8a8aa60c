"""How the two sides of an Axis v Allies event stand (P12)."""

from collections import Counter
from dataclasses import dataclass

from app.rules.event.declared import Declaration
from app.rules.swiss.declared import crowded_side
from app.rules.terms import SIDES, Side, other_side
from app.services.core.state import EventState


@dataclass(frozen=True)
class Muster:
    players: Counter[Declaration]
    short: Side | None
    """The side that needs more players if nobody is to play an exercise."""
    missing: int
    full: list[Side]


def muster(state: EventState) -> Muster:
    players = Counter(player.side for player in state.active)
    crowded = crowded_side([state.bound_side(player) for player in state.active])
    limits = {side: state.settings.places_for(side) for side in SIDES}
    return Muster(
        players,
        other_side(crowded) if crowded else None,
        2 * players[crowded] - players.total() if crowded else 0,
        [side for side, most in limits.items() if most and players[side] >= most],
    )


def side_totals(state: EventState) -> dict[Side, int] | None:
    """The points scored on the table, in every game but an exercise and the final."""
    if not state.settings.declared:
        return None
    totals = dict.fromkeys(SIDES, 0)
    for round_ in state.published:
        for game in state.games[round_.number]:
            points = state.game_records[game.id].points
            if points and not (round_.final or game.is_exercise):
                for side, scored in zip(game.sides.values(), points, strict=False):
                    totals[side] += scored
    return totals


def side_ahead(totals: dict[Side, int]) -> Side | None:
    return None if totals["axis"] == totals["allied"] else max(SIDES, key=totals.__getitem__)
