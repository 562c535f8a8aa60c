"""Moving an event to another pack, or another version of its own.

Registered lists are snapshots. One that the new version forbids is kept, but is not legal until
its player changes it or a judge approves it. The others are reworked only if the judge asks.
"""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.errors import Code, Conflict
from app.rules.army import Battalion, Selection
from app.rules.army.changes import Review, review
from app.rules.event import LogAction
from app.rules.spelling import sort_key
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.lookup import find_event
from app.services.packs.pack_readiness import Readiness, check_playable, readiness
from app.services.packs.packs import PackSummary, list_versions, pack_of
from app.store.database import Database
from app.store.tables import ArmyList, Event, Player


@dataclass(frozen=True)
class Effect:
    player: Player
    stored: ArmyList
    battalion: Battalion
    review: Review


@dataclass(frozen=True)
class PackMove:
    event: Event
    versions: list[PackSummary]
    current: PackSummary
    target: PackSummary
    target_readiness: Readiness
    effects: list[Effect]
    """One for each registered list that comes from a pack."""

    @property
    def illegal(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.review.problems]

    @property
    def different(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.review.differences]

    @property
    def fingerprint(self) -> str:
        """Changes when what the judge was shown does."""
        shown = [
            (each.player.id, each.stored.side, each.review.problems, each.review.differences)
            for each in self.illegal + self.different
        ]
        return marks.of(self.current.version_id, self.target.version_id, shown)


def preview_move(db: Database, actor: Actor, slug: str, version_id: int | None = None) -> PackMove:
    """What a move would do: to that version, or else to the latest of the event's pack."""
    with db.read() as session:
        event = find_event(session, slug)
        actor.require_judge(event.id)
        return _plan(session, event, version_id)


def move_event(
    db: Database, actor: Actor, slug: str, version_id: int, seen: str, *, rework: bool
) -> PackMove:
    """`seen` is the preview's fingerprint. Games whose sides are set keep their battalions."""
    with change(db, actor, slug) as current:
        move = _plan(current.session, current.event, version_id)
        check_playable(pack_of(current.session, version_id))
        if seen != move.fingerprint:
            raise Conflict(
                "Lists have changed since you looked. Check them again below.", code=Code.STALE
            )
        if move.target != move.current:
            current.event.pack_version_id = version_id
            current.log(
                LogAction.EVENT_PACK,
                f"Moved the event to {move.target.name}, version {move.target.version}",
                before={"pack": move.current.id, "version": move.current.version},
                after={"pack": move.target.id, "version": move.target.version},
            )
        for effect in move.effects:
            _apply(current, effect, rework)
        return move


def _plan(session: Session, event: Event, version_id: int | None) -> PackMove:
    versions = {summary.version_id: summary for summary in list_versions(session)}
    current = versions[event.pack_version_id]
    if version_id is None:
        version_id = next(id for id, summary in versions.items() if summary.id == current.id)
    pack = pack_of(session, version_id)
    query = select(Player, ArmyList).join(ArmyList).where(Player.event_id == event.id)
    effects = []
    found = session.exec(query.order_by(col(Player.id), col(ArmyList.side).desc()))
    for player, stored in sorted(found, key=lambda each: sort_key(each[0].name)):
        battalion = Battalion.model_validate(stored.battalion)
        if not battalion.custom:
            selection = Selection.model_validate(stored.selection)
            effects.append(Effect(player, stored, battalion, review(pack, selection, battalion)))
    target = versions[version_id]
    ready = readiness(target, pack)
    return PackMove(event, list(versions.values()), current, target, ready, effects)


def _apply(current: Change, effect: Effect, rework: bool) -> None:
    old, found = effect.battalion, effect.review
    if found.reworked and not found.differences:
        # The same list is the new pack's too, and the statistics file its games there.
        old = old.model_copy(update={"pack_id": found.reworked.pack_id})
        effect.stored.battalion = old.model_dump(mode="json")
    if rework and found.reworked and found.differences:
        new, action, verb = found.reworked, LogAction.LIST_REWORK, "Reworked"
    elif found.problems != old.outdated:
        new = old.model_copy(update={"outdated": found.problems})
        action, verb = (
            (LogAction.LIST_HOLD, "Held")
            if found.problems
            else (LogAction.LIST_RELEASE, "Released")
        )
    else:
        return
    before, after = effect.stored.battalion, new.model_dump(mode="json")
    effect.stored.battalion, effect.stored.approved = after, not found.problems
    current.log(
        action,
        f"{verb} the {old.side.title()} battalion of {effect.player.name} for the new lists",
        before=before,
        after=after,
        player_id=effect.player.id,
    )
