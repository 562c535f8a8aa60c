"""Remove many entries at once, such as a stranger's flood or the wrong list imported."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

from app.rules.event import MOST_PLAYERS, LogAction
from app.rules.spelling import is_found, tidy
from app.rules.words import counted, listed
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.loading import load_state
from app.services.core.state import EventState
from app.services.entries.places import fill_places
from app.store.database import Database
from app.store.tables import Player

_NETWORKS_OFFERED = 10


class EntrySearch(BaseModel):
    """The entries that meet every condition given."""

    model_config = ConfigDict(extra="forbid")

    ids: list[StrictInt] | None = Field(
        None, max_length=MOST_PLAYERS, description="One that the event does not have is ignored."
    )
    find: str | None = Field(None, max_length=80, description="Part of a name or a club.")
    since: datetime | None = Field(
        None, description="Entered then or later. With no offset, it is in the event's time zone."
    )
    same_network_as: int | None = Field(
        None, description="A player's id: he and all who registered themselves from his address."
    )


class EntriesToRemove(EntrySearch):
    """The entries that meet every condition given. Give at least one."""

    @model_validator(mode="after")
    def _is_not_everyone_by_mistake(self) -> Self:
        words = tidy(self.find or "")
        if self.ids is None and self.same_network_as is None and not (words or self.since):
            raise ValueError("Say which entries: give ids, find, since or same_network_as")
        return self


@dataclass(frozen=True)
class Removal:
    removed: list[Player]
    kept: list[Player]
    """They have been paired, so can only be dropped."""


def plan_removal(state: EventState, search: EntrySearch) -> Removal:
    """What removing these entries would do. Both lists are newest first."""
    paired = {id_ for round_ in state.rounds for id_ in state.seated(round_)}
    found = _found(state, search)
    return Removal([p for p in found if p.id not in paired], [p for p in found if p.id in paired])


def remove_entries(db: Database, actor: Actor, slug: str, search: EntriesToRemove) -> Removal:
    with change(db, actor, slug) as current:
        removal = plan_removal(load_state(current.session, current.event), search)
        if names := [player.name for player in reversed(removal.removed)]:
            current.log(
                LogAction.PLAYER_REMOVE_MANY,
                f"Removed {counted(len(names), 'player')}",
                before={"players": listed(names, separator="; ")},
            )
            for player in removal.removed:
                current.session.delete(player)
            fill_places(current)
    return removal


def busiest_networks(state: EventState) -> list[tuple[Player, int]]:
    """For each address that several registered from: the latest of them, and how many."""
    public = [player for player in state.players.values() if player.visitor]
    latest = {player.visitor: player for player in public}
    counts = Counter(player.visitor for player in public).most_common(_NETWORKS_OFFERED)
    return [(latest[visitor], count) for visitor, count in counts if count > 1]


def _found(state: EventState, search: EntrySearch) -> list[Player]:
    found = list(reversed(state.players.values()))
    if search.ids is not None:
        ids = set(search.ids)
        found = [p for p in found if p.id in ids]
    if typed := tidy(search.find or ""):
        found = [p for p in found if is_found(typed, p.name) or is_found(typed, p.club or "")]
    if since := search.since:
        since = since if since.tzinfo else since.replace(tzinfo=state.settings.zone)
        found = [p for p in found if p.created_at >= since]
    if search.same_network_as is not None:
        one = state.players.get(search.same_network_as)
        found = [p for p in found if one and one.visitor and p.visitor == one.visitor]
    return found
