"""Who meets whom in a round, and why."""

from dataclasses import dataclass

from app.errors import Invalid
from app.rules.swiss import Entrant, Pairing, explain, pair_round
from app.rules.terms import SIDES
from app.services.core.fixtures import fixture_list
from app.services.core.state import EventState
from app.services.rounds.opening import declared_sides

STAND_BY_REASON = "Plays the stand-by instead of having the bye."
FIXTURE_REASON = "Everyone meets everyone once."
SITS_OUT_REASON = "In an odd field each player sits out once."


@dataclass(frozen=True)
class Draw:
    games: dict[tuple[int, int], str]
    """Top first, each with its reason."""
    bye: int | None = None
    note: str = ""


def draw_round(state: EventState, number: int) -> Draw:
    if state.settings.round_robin:
        pairing = _fixtures(state, number) if number > 1 else _drawn(state, 1)[1]
        note = SITS_OUT_REASON if pairing.bye else ""
        return Draw(dict.fromkeys(pairing.games, FIXTURE_REASON), pairing.bye, note)
    entrants, pairing = _drawn(state, number)
    why = explain(entrants, pairing)
    games = dict(zip(pairing.games, why.games, strict=True))
    if pairing.bye is not None and state.stand_by:
        return Draw(games | {(pairing.bye, state.stand_by.id): STAND_BY_REASON})
    return Draw(games, pairing.bye, why.bye or "")


def draw_final(state: EventState, finalists: list[int] | None, reason: str | None) -> Draw:
    """Between the top two, unless a judge names other `finalists` (P6)."""
    ranked = [row.player.id for row in state.standings.rows if not row.player.dropped]
    if not finalists:
        exercise = declared_sides(state, ranked[0], ranked[1]) in SIDES
        why = (
            "The top two who are still playing." + " They play one side, as an exercise." * exercise
        )
        return Draw({(ranked[0], ranked[1]): why})
    named = [id_ for id_ in ranked if id_ in finalists]
    if len(named) != 2:
        raise Invalid("Name two different players who have not dropped.", field="finalists")
    return Draw({(named[0], named[1]): f"Named by a judge: {reason}"}, note=reason or "")


def best_pairing(state: EventState, number: int, entrants: list[Entrant[int]]) -> Pairing[int]:
    stand_by_side = state.bound_side(state.stand_by) if state.stand_by else None
    return pair_round(entrants, f"{state.event.seed}/{number}", stand_by_side)


def _drawn(state: EventState, number: int) -> tuple[list[Entrant[int]], Pairing[int]]:
    present = {player.id for player in state.to_pair(number)}
    entrants = [entrant for entrant in state.standings.entrants() if entrant.id in present]
    return entrants, best_pairing(state, number, entrants)


def _fixtures(state: EventState, number: int) -> Pairing[int]:
    planned, rows = fixture_list(state)[number - 1], state.rows_by_player
    places = [sorted((rows[p.id].place, p.id) for p in (each.a, each.b)) for each in planned.games]
    games = tuple((upper, lower) for (_, upper), (_, lower) in sorted(places))
    return Pairing(games, planned.sits_out.id if planned.sits_out else None)
