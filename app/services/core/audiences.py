"""Who is told of which change, and how soon."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from app.services.core.concerns import WHOLE_EVENT, ChangeKind, Concern

_FOR_EVERYONE = (ChangeKind.EVENT, ChangeKind.ROUND)


class Urgency(IntEnum):
    NEVER = 0
    COALESCED = 1
    """Told at most once in the audience's `pause`, however many such changes there are."""
    AT_ONCE = 2


@dataclass(frozen=True)
class Audience:
    """Hears of every revision at once, as a program on the API or a tracker's page does."""

    pause: ClassVar[float] = 0

    def urgency(self, concerns: Sequence[Concern]) -> Urgency:
        return Urgency.AT_ONCE


@dataclass(frozen=True)
class Judges(Audience):
    pause = 2

    def urgency(self, concerns: Sequence[Concern]) -> Urgency:
        return Urgency.COALESCED


@dataclass(frozen=True)
class Spectators(Judges):
    """Of a battle record."""


@dataclass(frozen=True)
class Room(Audience):
    """The projector and the public pages."""

    pause = 2

    def urgency(self, concerns: Sequence[Concern]) -> Urgency:
        if any(concern.kind in _FOR_EVERYONE for concern in concerns):
            return Urgency.AT_ONCE
        return Urgency.COALESCED if any(each.public for each in concerns) else Urgency.NEVER


@dataclass(frozen=True)
class Phone(Audience):
    """A player's own pages."""

    pause = 15

    player_id: int

    def urgency(self, concerns: Sequence[Concern]) -> Urgency:
        if any(each.kind in _FOR_EVERYONE or self.player_id in each.phones for each in concerns):
            return Urgency.AT_ONCE
        ranks = any(concern.kind == ChangeKind.STANDINGS for concern in concerns)
        return Urgency.COALESCED if ranks else Urgency.NEVER


@dataclass(frozen=True)
class AtTable(Audience):
    """A page about one game alone."""

    game_id: int

    def urgency(self, concerns: Sequence[Concern]) -> Urgency:
        wanted = any(each.kind in _FOR_EVERYONE or each.game == self.game_id for each in concerns)
        return Urgency.AT_ONCE if wanted else Urgency.NEVER


@dataclass(frozen=True)
class WithinEarshot(Audience):
    """A page that keeps still while it is used, but for announcements."""

    def urgency(self, concerns: Sequence[Concern]) -> Urgency:
        return Urgency.AT_ONCE if WHOLE_EVENT in concerns else Urgency.NEVER
