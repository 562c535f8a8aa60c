"""The prizes that players vote for. Who chose whom is never stored."""

from dataclasses import dataclass

from app.errors import Code, Conflict, Invalid, NotFound, Refusal
from app.rules.club.prizes import VOTED, PrizeKind
from app.rules.event import LogAction
from app.rules.spelling import sort_key
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.loading import load_state
from app.services.core.state import EventState
from app.store.database import Database
from app.store.tables import Player, Prize


@dataclass(frozen=True)
class Ballot:
    prize: Prize
    candidates: list[Player]
    """Empty once he has voted."""


def open_votes(state: EventState) -> list[Prize]:
    return [prize for prize in state.prizes if prize.kind in VOTED and not prize.closed]


def ballots_of(state: EventState, voter: Player) -> list[Ballot]:
    """The open votes that he has a say in."""
    ballots = [(prize, _candidates(state, prize, voter)) for prize in open_votes(state)]
    return [Ballot(p, [] if voter.number in p.voters else own) for p, own in ballots if own]


def vote(db: Database, actor: Actor, slug: str, prize_id: int, choice: int) -> None:
    with change(db, actor, slug, anyone=True) as current:
        state = load_state(current.session, current.event)
        if (voter := state.players.get(actor.player_id or 0)) is None:
            raise actor.refusal("Only a player of this event can vote, with his own link.")
        prize = find_prize(state, prize_id)
        if refusal := _why_not_vote(state, prize, voter, choice):
            raise refusal
        chosen = str(state.players[choice].number)
        tally = prize.tally | {chosen: prize.tally.get(chosen, 0) + 1}
        prize.voters, prize.tally = (
            sorted([*prize.voters, voter.number]),
            dict(sorted(tally.items())),
        )
        current.log(LogAction.PRIZE_VOTE, f"{voter.name} voted: {prize.title}", player_id=voter.id)


def find_prize(state: EventState, prize_id: int) -> Prize:
    if prize := next((each for each in state.prizes if each.id == prize_id), None):
        return prize
    raise NotFound(f"{state.event.name} has no prize {prize_id}.")


def _why_not_vote(state: EventState, prize: Prize, voter: Player, choice: int) -> Refusal | None:
    if prize.kind not in VOTED or prize.closed:
        return Conflict(f"There is no open vote for {prize.title}.", code=Code.VOTE_CLOSED)
    if voter.number in prize.voters:
        return Conflict(f"You have already voted for {prize.title}.", code=Code.ALREADY_VOTED)
    if choice not in (player.id for player in _candidates(state, prize, voter)):
        whom = "an opponent of yours" if prize.kind == PrizeKind.BEST_OPPONENT else "another player"
        return Invalid(f"Vote for {whom}, and never for yourself (R5).", field="player_id")
    return None


def _candidates(state: EventState, prize: Prize, voter: Player) -> list[Player]:
    if not (state.published and (voter.stand_by or voter.id in state.rows_by_player)):
        return []
    others = [player for player in state.ranked if player.id != voter.id]
    if prize.kind == PrizeKind.BEST_OPPONENT:
        games = (state.games_by_player[round_.number].get(voter.id) for round_ in state.published)
        played = [game for game in games if game and not state.game_records[game.id].no_show]
        others = [each for each in others if any(each.id in (g.a_id, g.b_id) for g in played)]
    return sorted(others, key=lambda player: sort_key(player.name))
