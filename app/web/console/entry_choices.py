"""What the judge's page for one entry offers. Nothing is offered that would be refused."""

from dataclasses import dataclass

from app.errors import Conflict
from app.rules.event import PlayerStatus
from app.services.core.state import EventState
from app.services.entries.army_lists import Lists
from app.services.entries.places import why_not_admit
from app.services.entries.players import removal_mark
from app.services.entries.readiness import Cause, shortfalls_of
from app.services.judging.adjustments import may_adjust
from app.store.tables import Adjustment, Player
from app.web.kit.filters import answer_field


@dataclass(frozen=True)
class EntryChoices:
    state: EventState
    player: Player
    lists: Lists

    @property
    def may_change(self) -> bool:
        return not self.state.event.away

    @property
    def lacks_a_list(self) -> bool:
        shortfalls = shortfalls_of(self.state, self.player, self.lists)
        return any(each.cause == Cause.NO_LIST for each in shortfalls)

    @property
    def lacks_a_place(self) -> bool:
        return self.player.status != PlayerStatus.ACTIVE

    @property
    def cannot_admit(self) -> Conflict | None:
        return why_not_admit(self.state, self.player)

    @property
    def may_drop(self) -> bool:
        return self.may_change and self.player.status != PlayerStatus.DROPPED

    @property
    def has_games(self) -> bool:
        return any(self.player.id in self.state.seated(each) for each in self.state.published)

    @property
    def may_remove(self) -> bool:
        """A seat in a draft keeps him too."""
        return not any(self.player.id in self.state.seated(each) for each in self.state.rounds)

    @property
    def removal_mark(self) -> str:
        return removal_mark(self.player, self.lists)

    @property
    def may_switch_stand_by(self) -> bool:
        return self.may_remove and not self.state.settings.round_robin

    @property
    def may_adjust(self) -> bool:
        return may_adjust(self.player)

    @property
    def adjustments(self) -> list[Adjustment]:
        return [each for each in self.state.adjustments if each.player_id == self.player.id]

    @property
    def erased_details(self) -> dict[str, str]:
        """The fields of a form that erases his contact and answers, if he has any."""
        if not (self.player.contact or self.player.answers):
            return {}
        return dict.fromkeys(["contact", *map(answer_field, self.player.answers)], "")
