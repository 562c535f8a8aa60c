"""Who has won each prize, and which of them the room may know."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from app.rules.club.prizes import CEREMONY, TITLES, VOTED, PrizeKind, winners
from app.rules.terms import Side
from app.services.core.state import EventState
from app.store.tables import Game, Player, Prize

_BY_SIDE: dict[PrizeKind, Side] = {PrizeKind.BEST_AXIS: "axis", PrizeKind.BEST_ALLIED: "allied"}
_COMPUTED = (PrizeKind.CHAMPION, *_BY_SIDE, PrizeKind.WOODEN_SPOON)


@dataclass(frozen=True)
class Award:
    kind: PrizeKind
    title: str
    winner: Player | None
    """None while its vote is open, or if nobody qualifies. Computed ones wait for a champion."""
    row: Prize | None
    public: bool

    @property
    def is_added(self) -> bool:
        return self.kind not in _COMPUTED

    @property
    def is_by_side(self) -> bool:
        return self.kind in _BY_SIDE

    @property
    def revealed(self) -> int | None:
        return self.row.revealed if self.row else None


def awards_of(state: EventState) -> list[Award]:
    """For a judge, in the order of the ceremony."""
    stored = {prize.kind: prize for prize in state.prizes}
    prizes: list[tuple[PrizeKind, Prize | None]] = [(kind, stored.get(kind)) for kind in _COMPUTED]
    prizes += [(prize.kind, prize) for prize in state.prizes if prize.kind not in _COMPUTED]
    prizes.sort(key=lambda each: CEREMONY.index(each[0]))
    claims = [(kind, _candidates(state, kind, row)) for kind, row in prizes]
    found = []
    for (kind, row), id_ in zip(
        prizes, winners(claims, one_each=state.settings.one_prize_each), strict=True
    ):
        shown = not state.settings.hold_prizes or bool(row and row.revealed)
        public = bool(id_ and state.champion and shown)
        title = row.title if row else TITLES[kind]
        found.append(Award(kind, title, state.players.get(id_ or 0), row, public))
    return found


def public_awards(state: EventState) -> list[Award]:
    """The greatest first."""
    if "awards" not in state.worked_out:
        found = reversed(awards_of(state)) if state.champion else ()
        state.worked_out["awards"] = [each for each in found if each.public]
    awards: list[Award] = state.worked_out["awards"]
    return awards


def on_stage(state: EventState) -> Award | None:
    """The prize revealed last, from the first of a ceremony until the judge ends it."""
    if not state.settings.hold_prizes:
        return None
    return max(public_awards(state), key=lambda each: each.revealed or 0, default=None)


def awaits_ceremony(state: EventState) -> bool:
    return bool(state.champion and state.settings.hold_prizes and not public_awards(state))


def votes_for(award: Award) -> tuple[int, bool] | None:
    """The winner's votes in a closed vote, and whether somebody else had as many."""
    if not (award.kind in VOTED and award.row and award.winner):
        return None
    won = award.row.tally[str(award.winner.number)]
    return won, list(award.row.tally.values()).count(won) > 1


def games_without_sides(state: EventState) -> int:
    """Those played before the final that count for neither side's prize, as from a plain slip."""
    if not state.settings.has_battalions:
        return 0
    return sum(not game.sides for game, _ in _played(state))


def _candidates(state: EventState, kind: PrizeKind, row: Prize | None) -> list[int]:
    """Best first. The standings settle every tie."""
    if row and kind == PrizeKind.NAMED:
        return [player.id for player in state.players.values() if player.number == row.winner]
    in_order = [each.player.id for each in state.standings.rows]
    if row and kind in VOTED:
        votes = {id_: row.tally.get(str(state.players[id_].number), 0) for id_ in in_order}
        return (
            sorted(filter(votes.get, in_order), key=lambda id_: -votes[id_]) if row.closed else []
        )
    if state.champion is None:
        return []
    if kind in _BY_SIDE:
        scored = _scored_with(state, _BY_SIDE[kind])
        return sorted((id_ for id_ in in_order if id_ in scored), key=lambda id_: -scored[id_])
    if kind == PrizeKind.WOODEN_SPOON:
        return [id_ for id_ in reversed(in_order) if _missed_no_round(state, id_)]
    return [state.champion.id]


def _scored_with(state: EventState, side: Side) -> Counter[int]:
    scored: Counter[int] = Counter()
    for game, points in _played(state):
        seats = zip((game.a_id, game.b_id), game.sides.values(), points, strict=False)
        for id_, own, each in seats:
            if own == side:
                scored[id_] += each
    return scored


def _played(state: EventState) -> Iterator[tuple[Game, tuple[int, int]]]:
    """Before the final."""
    for round_ in state.published:
        for game in [] if round_.final else state.games[round_.number]:
            if points := state.game_records[game.id].points:
                yield game, points


def _missed_no_round(state: EventState, player_id: int) -> bool:
    """A bye is not missing one, and nor is a round robin's round to sit out."""
    own = state.rows_by_player[player_id].rounds
    return all(
        round_.bye_id == player_id
        or (round_.number in own and own[round_.number].kind != "no_show")
        for round_ in state.published
        if not round_.final
    )
