"""How good a pairing is under P2, and what changing it would cost."""

from collections.abc import Iterable
from typing import NamedTuple

from app.rules.swiss.entrants import Entrant, Id, Pairing, club_mates, have_met, same_side
from app.rules.swiss.words import amount, figure, measure, name, when_met
from app.rules.words import counted

COSTS_NOTHING = "Costs nothing: the two pairings are equally good."


class Cost(NamedTuple):
    """P2's criteria in order, so that the lesser of two costs is the better pairing."""

    same_side: int
    """P12 comes before all of them."""
    rematches: int
    earlier_byes: int
    """How many byes the player with the bye has already had."""
    bye_holder_points: int
    squared_gaps: int
    club_games: int

    def down_to(self, criterion: str) -> tuple[int, ...]:
        """That criterion and those that come before it."""
        return self[: self._fields.index(criterion) + 1]


def cost(entrants: Iterable[Entrant[Id]], pairing: Pairing[Id]) -> Cost:
    players = {entrant.id: entrant for entrant in entrants}
    games = [(players[a], players[b]) for a, b in pairing.games]
    return cost_of(games, None if pairing.bye is None else players[pairing.bye])


def cost_of(games: list[tuple[Entrant[Id], Entrant[Id]]], bye: Entrant[Id] | None = None) -> Cost:
    return Cost(
        same_side=sum(same_side(a, b) for a, b in games),
        rematches=sum(have_met(a, b) for a, b in games),
        earlier_byes=bye.byes if bye else 0,
        bye_holder_points=bye.points if bye else 0,
        squared_gaps=sum((a.points - b.points) ** 2 for a, b in games),
        club_games=sum(club_mates(a, b) for a, b in games),
    )


def compare(entrants: Iterable[Entrant[Id]], before: Pairing[Id], after: Pairing[Id]) -> list[str]:
    """What changes from one pairing to another, in sentences, gravest first. Never empty."""
    players = {entrant.id: entrant for entrant in entrants}
    old, new = cost(players.values(), before), cost(players.values(), after)
    gone, added = _only_in(before, after, players), _only_in(after, before, players)

    notes = [
        f"Makes an exercise: {name(a)} and {name(b)} are both {str(a.side).title()}."
        for a, b in added
        if same_side(a, b)
    ]
    notes += [
        f"Avoids the exercise of {name(a)} and {name(b)}." for a, b in gone if same_side(a, b)
    ]
    notes += [
        f"Makes a rematch: {name(a)} and {name(b)} {when_met(a, b)}."
        for a, b in added
        if have_met(a, b)
    ]
    notes += [f"Avoids the rematch of {name(a)} and {name(b)}." for a, b in gone if have_met(a, b)]
    if after.bye is not None and after.bye != before.bye:
        instead = "" if before.bye is None else f" instead of {_bye_holder(players[before.bye])}"
        notes.append(f"The bye goes to {_bye_holder(players[after.bye])}{instead}.")
    if new.squared_gaps != old.squared_gaps:
        change = "Widens" if new.squared_gaps > old.squared_gaps else "Narrows"
        anyone = next(iter(players.values()))
        now, was = (figure(anyone, _widest(games)) for games in (added, gone))
        unit = ", in half wins," if anyone.by_wins else ""
        notes.append(
            f"{change} the gaps in {measure(anyone)}: the widest in the changed games is {now} "
            f"(was {was}), and the round's squared gaps{unit} add up to {new.squared_gaps} "
            f"(was {old.squared_gaps})."
        )
    notes += [
        f"Pairs club-mates: {name(a)} and {name(b)}, of {a.club}."
        for a, b in added
        if club_mates(a, b)
    ]
    notes += [f"Parts club-mates {name(a)} and {name(b)}." for a, b in gone if club_mates(a, b)]
    if new == old:
        notes.append(COSTS_NOTHING)
    return notes or ["Changes who is paired."]


def _only_in(
    pairing: Pairing[Id], other: Pairing[Id], players: dict[Id, Entrant[Id]]
) -> list[tuple[Entrant[Id], Entrant[Id]]]:
    shared = {frozenset(game) for game in other.games}
    return [(players[a], players[b]) for a, b in pairing.games if frozenset((a, b)) not in shared]


def _widest(games: list[tuple[Entrant[Id], Entrant[Id]]]) -> int:
    return max((abs(a.points - b.points) for a, b in games), default=0)


def _bye_holder(entrant: Entrant[Id]) -> str:
    earlier = f", {counted(entrant.byes, 'bye')} already" if entrant.byes else ""
    return f"{name(entrant)} ({amount(entrant, entrant.points)}{earlier})"
