"""Players who are not ready, and how a judge can make them so."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from app.rules.event import PlayerStatus
from app.services.core.access import Actor
from app.services.core.state import EventState
from app.services.entries.places import why_not_admit, why_not_drop_absent
from app.services.entries.readiness import Cause, Shortfall, is_checking_in, read_shortfalls
from app.services.guidance.offers import Act, Offer
from app.store.database import Database
from app.store.tables import Player


@dataclass(frozen=True)
class Unready:
    player: Player
    shortfalls: list[Shortfall]

    @property
    def list_offer(self) -> Offer | None:
        """What is missing comes before what is only to be checked."""
        for act, causes in (
            (Act.ENTER_LISTS, {Cause.NO_LIST}),
            (Act.APPROVE_LIST, {Cause.UNAPPROVED_LIST, Cause.OUTDATED_LIST}),
        ):
            if sides := tuple(s.side for s in self.shortfalls if s.side and s.cause in causes):
                return Offer(act, primary=True, players=(self.player,), sides=sides)
        return None

    @property
    def offer(self) -> Offer:
        return self.list_offer or Offer(Act.CHECK_IN, primary=True, players=(self.player,))


def by_player(shortfalls: Iterable[Shortfall]) -> dict[int, Unready]:
    grouped: defaultdict[int, list[Shortfall]] = defaultdict(list)
    for shortfall in shortfalls:
        grouped[shortfall.player.id].append(shortfall)
    return {id_: Unready(own[0].player, own) for id_, own in grouped.items()}


@dataclass(frozen=True)
class Entries:
    """What the desk can do about each entry."""

    state: EventState
    unready: dict[int, Unready]

    @property
    def checking_in(self) -> bool:
        return is_checking_in(self.state)

    @property
    def checked_in(self) -> int:
        return sum(player.checked_in for player in self.state.active)

    @property
    def without_legal_lists(self) -> set[int]:
        return {id_ for id_, each in self.unready.items() if each.list_offer}

    @property
    def drop_absent(self) -> Offer | None:
        state = self.state
        if state.event.away or why_not_drop_absent(state.settings, paired=not state.before_pairing):
            return None
        return Offer(Act.DROP_ABSENT) if self.checked_in < len(state.active) else None

    def may_admit(self, player: Player) -> bool:
        if self.state.event.away or player.status == PlayerStatus.ACTIVE:
            return False
        return not why_not_admit(self.state, player)

    def is_ready(self, player: Player) -> bool:
        return player.status == PlayerStatus.ACTIVE and player.id not in self.unready

    def list_offer(self, player: Player) -> Offer | None:
        if self.state.event.away or player.id not in self.unready:
            return None
        return self.unready[player.id].list_offer

    def takes_check_in(self, player: Player) -> bool:
        return self.checking_in and player.status != PlayerStatus.DROPPED and not player.stand_by


def read_entries(db: Database, actor: Actor, state: EventState) -> Entries:
    return Entries(state, by_player(read_shortfalls(db, actor, state.event.slug)))


class Onwards(StrEnum):
    STAY = auto()
    OTHERS_NOT_READY = auto()
    NEXT_STEP = auto()


def onwards(before: Entries, after: Entries) -> Onwards:
    """Where a judge goes on to after changing an entry, which may have completed its lists."""
    if before.without_legal_lists <= after.without_legal_lists:
        return Onwards.STAY
    return Onwards.OTHERS_NOT_READY if after.without_legal_lists else Onwards.NEXT_STEP
