"""Say why each game of a round was paired. Every reason is checked against the round itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

from app.rules.swiss.costs import Cost, cost, cost_of
from app.rules.swiss.declared import fewest_same_side
from app.rules.swiss.entrants import Entrant, Id, Pairing, by_place, club_mates, have_met, same_side
from app.rules.swiss.pairing import pair_round
from app.rules.swiss.words import amount, figure, measure, name, when_met
from app.rules.terms import Side, other_side
from app.rules.words import counted, ordinal

_PLACES_SEARCHED = 8
"""How many of the players placed between two opponents are looked at for a reason."""


@dataclass(frozen=True)
class Explanation:
    games: tuple[str, ...]
    """A sentence or two for each game, in the pairing's order."""
    bye: str | None


def explain(
    entrants: Iterable[Entrant[Id]], pairing: Pairing[Id], original: Pairing[Id] | None = None
) -> Explanation:
    """Explain a round. Give the `original` from `pair_round` if a judge has altered it."""
    round_ = _Round(entrants, pairing, original or pairing)
    untouched = {frozenset(game) for game in (original or pairing).games}
    games = tuple(
        round_.game(a, b, by_judge=frozenset((a, b)) not in untouched) for a, b in pairing.games
    )
    if pairing.bye is None:
        return Explanation(games, None)
    moved = pairing.bye != (original or pairing).bye
    return Explanation(games, round_.bye(pairing.bye, by_judge=moved))


class _Round(Generic[Id]):
    """The players of a round, known by their position in order of place."""

    def __init__(
        self, entrants: Iterable[Entrant[Id]], pairing: Pairing[Id], original: Pairing[Id]
    ) -> None:
        present = {player for game in pairing.games for player in game} | {pairing.bye}
        self.players = by_place(each for each in entrants if each.id in present)
        self.position = {player.id: index for index, player in enumerate(self.players)}
        self.partner = {
            self.position[one]: self.position[other]
            for a, b in pairing.games
            for one, other in ((a, b), (b, a))
        }
        self.cost = cost(self.players, pairing)
        self.sides = [player.side for player in self.players]
        # With declared sides, pairing again as a check would double a long wait.
        self.least = cost(
            self.players, original if any(self.sides) else pair_round(self.players, 0)
        )
        self.unplayed = not any(player.points or player.opponents for player in self.players)

    def game(self, a: Id, b: Id, *, by_judge: bool) -> str:
        upper, lower = sorted((self.position[a], self.position[b]))
        one, other = self.players[upper], self.players[lower]
        sentences = ["Set by the judge."] if by_judge else []
        if not self.unplayed:
            gap = one.points - other.points
            level = amount(one, one.points) if one.by_wins else one.points
            apart = f"{amount(one, gap)} apart" if gap else f"level on {level}"
            facts = f"{self._place(upper)} plays {self._place(lower)}, {apart}"
            reason = None if by_judge else self._reason(upper, lower)
            sentences.append(f"{facts}: {reason}." if reason else f"{facts}.")
        elif not by_judge:
            sentences.append("Drawn by lot, as nobody has scored yet.")
        if one.side and same_side(one, other):
            sentences.append(self._exercise(one.side))
        if have_met(one, other):
            forced = self._is_best_in("rematches")
            kind = " that keeps the sides apart" * any(self.sides)
            excuse = f", and no pairing{kind} has fewer rematches" if forced else ""
            sentences.append(f"They {when_met(one, other)}{excuse}.")
        if club_mates(one, other):
            excuse = f", but no pairing as close in {measure(one)} has fewer club games"
            sentences.append(f"Both are from {one.club}{excuse * (self.cost == self.least)}.")
        return " ".join(sentences)

    def _exercise(self, side: Side) -> str:
        exercise = f"Both are {side.title()}, so this is an exercise."
        if self.cost.same_side > self.least.same_side:
            return exercise
        bound = self.sides.count(side)
        return (
            f"{exercise} It could not be avoided: {bound} players are {side.title()}, and "
            f"{len(self.sides) - bound} can play {other_side(side).title()}."
        )

    def bye(self, id_: Id, *, by_judge: bool) -> str:
        holder = self.players[self.position[id_]]
        claim = (holder.byes, holder.points)
        ahead = [each for each in self.players if (each.byes, each.points) < claim]
        lead = "Set by the judge. " if by_judge else ""
        if ahead:
            first = min(ahead, key=lambda each: (each.byes, each.points))
            fewer = "byes" if first.byes < holder.byes else measure(first)
            forced = self._is_best_in("bye_holder_points")
            others = (each.side for each in self.players if each is not first)
            worse = "a rematch or an exercise" if any(self.sides) else "a rematch"
            worse = "an exercise" if fewest_same_side(others) > self.cost.same_side else worse
            excuse = f", but giving them the bye would force {worse}" if forced else ""
            return f"{lead}{name(first)} has fewer {fewer}{excuse}."
        if self.unplayed:
            return lead.strip() or "Drawn by lot, as nobody has scored yet."
        level = sum((each.byes, each.points) == claim for each in self.players)
        lowest = f"One of {level} on" if level > 1 else "Has"
        among = ""
        if any(each.points <= holder.points and each.byes > holder.byes for each in self.players):
            among = f" of those with {counted(holder.byes, 'bye') if holder.byes else 'no bye'} yet"
        return (
            f"{lead}{lowest} the fewest {measure(holder)} ({figure(holder, holder.points)}){among}."
        )

    def _reason(self, upper: int, lower: int) -> str | None:
        """Why the players placed between these two were passed over."""
        between = range(upper + 1, lower)
        if not between:
            if self.players[lower].place > self.players[upper].place + 1:
                return "nobody placed between them is in this round"
            return "neighbours in the standings"
        if len(between) == 1 and between[0] not in self.partner:
            return f"{self._place(between[0])} has the bye"
        searched = [each for each in between[:_PLACES_SEARCHED] if each in self.partner]
        obstacles = [found for each in searched for found in self._obstacles(upper, lower, each)]
        if obstacles:
            return "; ".join(list(dict.fromkeys(obstacles))[:2])
        top, bottom = self.players[upper].points, self.players[lower].points
        if top == bottom or all(self.players[each].points in (top, bottom) for each in between):
            deciding = "sides and the lot decide" if any(self.sides) else "the lot decides"
            return f"among players on equal {measure(self.players[upper])}, {deciding}"
        if self._is_best_in("squared_gaps"):
            return f"no pairing of the whole round is closer in {measure(self.players[upper])}"
        return None

    def _obstacles(self, upper: int, lower: int, middle: int) -> Iterator[str]:
        """What rules out pairing this game and that of a player in between in order of place."""
        four = sorted((upper, lower, middle, self.partner[middle]))
        in_order = [(four[0], four[1]), (four[2], four[3])]
        now, swapped = (
            self._cost([(upper, lower), (middle, self.partner[middle])]),
            self._cost(in_order),
        )
        for first, second in in_order:
            # Among many level players, only a neighbour would be an expected opponent.
            if swapped.squared_gaps == now.squared_gaps and second - first > 1:
                continue
            one, other = self.players[first], self.players[second]
            both = f"{self._place(first)} and {self._place(second)}"
            if swapped.same_side > now.same_side:
                if same_side(one, other):
                    yield f"{both} are both {str(one.side).title()}"
            elif swapped.rematches > now.rematches:
                if have_met(one, other):
                    yield f"{both} {when_met(one, other)}"
            elif swapped > now and club_mates(one, other):
                yield f"{both} are club-mates"

    def _is_best_in(self, criterion: str) -> bool:
        return self.cost.down_to(criterion) == self.least.down_to(criterion)

    def _cost(self, games: list[tuple[int, int]]) -> Cost:
        return cost_of([(self.players[a], self.players[b]) for a, b in games])

    def _place(self, position: int) -> str:
        return ordinal(self.players[position].place or position + 1)
