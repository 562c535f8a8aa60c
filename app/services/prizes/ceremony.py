"""A judge adds prizes, closes their votes, and reveals them one at a time."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.errors import Code, Conflict, Invalid
from app.rules.club.prizes import MOST_NAMED, TITLES, VOTED, PrizeKind
from app.rules.event import LogAction
from app.rules.names import Name
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.loading import load_state
from app.services.core.state import EventState
from app.services.prizes.votes import find_prize, open_votes
from app.services.prizes.winners import Award, awards_of
from app.store.database import Database
from app.store.tables import Prize


class NewPrize(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Literal["named", "best_opponent", "best_painted"] = "named"
    title: Name | None = Field(None, description="Of a named prize.")
    player_id: int | None = Field(None, description="Its winner.")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if (self.kind == "named") != bool(self.title and self.player_id):
            raise ValueError("A named prize has a title and a winner, and a voted one has neither")
        return self


def add_prize(db: Database, actor: Actor, slug: str, new: NewPrize) -> Prize:
    """A vote is open at once. Asking for the same vote again changes nothing."""
    with change(db, actor, slug) as current:
        state, kind = load_state(current.session, current.event), PrizeKind(new.kind)
        same = [prize for prize in state.prizes if prize.kind == kind]
        if same and kind in VOTED:
            return same[0]
        if len(same) >= MOST_NAMED:
            raise Conflict(f"At most {MOST_NAMED} prizes can be named.", code=Code.LIMIT_REACHED)
        winner = state.players.get(new.player_id or 0)
        if kind == PrizeKind.NAMED and not (winner and winner.had_place):
            raise Invalid("Choose one of this event's players.", field="player_id")
        title = new.title if new.title and kind == PrizeKind.NAMED else TITLES[kind]
        number = winner.number if winner and kind == PrizeKind.NAMED else None
        prize = Prize(event_id=current.event.id, kind=kind, title=title, winner=number)
        current.session.add(prize)
        current.log(LogAction.PRIZE_CHANGE, f"Added a prize: {title}")
    return prize


def remove_prize(db: Database, actor: Actor, slug: str, prize_id: int) -> None:
    with change(db, actor, slug) as current:
        prize = find_prize(load_state(current.session, current.event), prize_id)
        current.session.delete(prize)
        current.log(LogAction.PRIZE_CHANGE, f"Removed a prize: {prize.title}")


def close_votes(db: Database, actor: Actor, slug: str) -> None:
    """For good: opening one again would show how the next voter chose."""
    with change(db, actor, slug) as current:
        for prize in open_votes(load_state(current.session, current.event)):
            prize.closed = True
            current.log(LogAction.PRIZE_CHANGE, f"Closed the vote: {prize.title}")


def won_prizes(state: EventState) -> list[Award]:
    """Those that have a winner, revealed or not, for their certificates."""
    if won := [award for award in awards_of(state) if award.winner]:
        return won
    raise Conflict("No prize has a winner until there is a champion.", code=Code.NO_CHAMPION)


def next_to_reveal(state: EventState) -> Award | None:
    if why_not_reveal(state):
        return None
    return next((each for each in awards_of(state) if each.winner and not each.revealed), None)


def reveal_mark(award: Award) -> str:
    return marks.of(award.kind, award.title, award.winner and award.winner.id)


def why_not_reveal(state: EventState) -> Conflict | None:
    if not state.settings.hold_prizes:
        return Conflict("The prizes are not being held for a ceremony.", code=Code.WRONG_STEP)
    if state.champion is None:
        return Conflict("The ceremony begins once there is a champion.", code=Code.NO_CHAMPION)
    if open_votes(state):
        return Conflict("Close the votes first.", code=Code.WRONG_STEP)
    return None


def reveal_next(db: Database, actor: Actor, slug: str, seen: str | None = None) -> None:
    with change(db, actor, slug) as current:
        state = load_state(current.session, current.event)
        if (award := next_to_reveal(state)) is None:
            raise why_not_reveal(state) or Conflict(
                "Every prize is revealed.", code=Code.WRONG_STEP
            )
        marks.check_seen(seen, reveal_mark(award), "the next prize")
        row = award.row or Prize(event_id=current.event.id, kind=award.kind, title=award.title)
        row.revealed = 1 + max((prize.revealed or 0 for prize in state.prizes), default=0)
        current.session.add(row)
        current.log(LogAction.PRIZE_REVEAL, f"Revealed a prize: {award.title}")
