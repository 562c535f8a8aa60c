"""Penalties and awards of tournament points (P8)."""

from pydantic import BaseModel, ConfigDict, Field

from app.errors import Code, Conflict, Invalid, NotFound
from app.rules.event import LogAction
from app.rules.names import Reason
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.lookup import find_player, row_by_id
from app.store.database import Database
from app.store.tables import Adjustment, Player


class NewAdjustment(BaseModel):
    model_config = ConfigDict(extra="forbid")

    points: int = Field(ge=-999, le=999, description="Negative for a penalty.")
    reason: Reason = Field(description="Shown with the standings.")


def may_adjust(player: Player) -> bool:
    return player.had_place and not player.stand_by


def adjust_points(
    db: Database, actor: Actor, slug: str, player_id: int, new: NewAdjustment
) -> Adjustment:
    with change(db, actor, slug) as current:
        player = find_player(current.session, current.event, player_id)
        if new.points == 0:
            raise Invalid("Give the points to add, or a negative number.", field="points")
        if not may_adjust(player):
            raise Conflict(f"{player.name} is not in the standings.", code=Code.PLAYER_NOT_PLAYING)
        adjustment = Adjustment(event_id=current.event.id, player_id=player.id, **new.model_dump())
        current.session.add(adjustment)
        current.log(
            LogAction.POINTS_ADJUST,
            f"{player.name}: {new.points:+} points ({new.reason})",
            after=new.model_dump(),
            player_id=player.id,
        )
    return adjustment


def remove_adjustment(db: Database, actor: Actor, slug: str, adjustment_id: int) -> None:
    with change(db, actor, slug) as current:
        adjustment = row_by_id(current.session, Adjustment, adjustment_id)
        if adjustment is None or adjustment.event_id != current.event.id:
            raise NotFound("This event has no such change of points.")
        take_back(current, adjustment)


def take_back(current: Change, adjustment: Adjustment) -> None:
    player = current.session.get_one(Player, adjustment.player_id)
    current.log(
        LogAction.POINTS_REMOVE,
        f"{player.name}: {adjustment.points:+} points taken back",
        before={"points": adjustment.points, "reason": adjustment.reason},
        player_id=player.id,
    )
    current.session.delete(adjustment)
