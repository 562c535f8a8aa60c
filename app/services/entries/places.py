"""Who has a place: the waiting list, drops and returns."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import func
from sqlmodel import col, select

from app.errors import Code, Conflict
from app.rules.event import MOST_PLAYERS, EventSettings, LogAction, PlayerStatus
from app.rules.event.declared import Declaration
from app.rules.spelling import sort_key
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.fixtures import why_not_join_fixtures
from app.services.core.loading import load_state
from app.services.core.lookup import find_player, has_rounds
from app.services.core.state import EventState
from app.services.entries.shares import check_share_of_log
from app.store.database import Database
from app.store.tables import Player


class Places:
    """Those that are free, in all and on each side. The stand-by takes none."""

    def __init__(self, current: Change) -> None:
        self._settings = current.settings
        taken = select(Player.side, func.count()).where(
            Player.event_id == current.event.id,
            Player.status == PlayerStatus.ACTIVE,
            ~col(Player.stand_by),
        )
        self.taken = Counter(dict(current.session.exec(taken.group_by(Player.side)).all()))

    def side_is_full(self, side: Declaration) -> bool:
        most = self._settings.places_for(side)
        return most is not None and self.taken[side] >= most

    def take(self, side: Declaration) -> bool:
        """False if there is none."""
        capacity = self._settings.capacity
        if self.side_is_full(side) or (capacity and self.taken.total() >= capacity):
            return False
        self.taken[side] += 1
        return True


def fill_places(current: Change) -> None:
    """Move people up from the waiting list. After round 1 is paired, only a judge does that."""
    if has_rounds(current.session, current.event):
        return
    waiting = select(Player).where(
        Player.event_id == current.event.id, Player.status == PlayerStatus.WAITING
    )
    places, settings = Places(current), current.settings
    most = settings.capacity or settings.most_players
    if places.taken.total() >= most:
        return
    for player in current.session.exec(waiting.order_by(col(Player.number))).all():
        if places.taken.total() < most and places.take(player.side):
            what = "moved up from the waiting list"
            set_status(current, player, PlayerStatus.ACTIVE, LogAction.PLAYER_ADMIT, what)


def why_no_room(state: EventState, count: int = 1, player: Player | None = None) -> Conflict | None:
    """What the format has against so many more players, or against this one."""
    settings = state.settings
    if len(state.active) + count > settings.most_players:
        kind = "A round robin" if settings.round_robin else "An event with declared sides"
        return Conflict(
            f"{kind} holds at most {settings.most_players} players, and has {len(state.active)}.",
            code=Code.LIMIT_REACHED,
        )
    return why_not_join_fixtures(state, count, player.id if player else None)


def check_room(current: Change, count: int = 1, player: Player | None = None) -> None:
    if not count or current.settings.most_players == MOST_PLAYERS:
        return
    if refusal := why_no_room(load_state(current.session, current.event), count, player):
        raise refusal


def set_status(
    current: Change, player: Player, status: PlayerStatus, action: LogAction, what: str
) -> None:
    if player.status == status:
        return
    if status == PlayerStatus.ACTIVE and player.stand_by:
        refuse_second_stand_by(current, player)
    elif status == PlayerStatus.ACTIVE:
        check_room(current, player=player)
    current.log(
        action,
        f"{player.name} {what}",
        before={"status": player.status},
        after={"status": status},
        player_id=player.id,
    )
    player.status = status
    player.had_place = player.had_place or status == PlayerStatus.ACTIVE


def refuse_second_stand_by(current: Change, player: Player) -> None:
    if current.settings.round_robin:
        raise no_stand_by()
    others = select(Player.name).where(
        Player.event_id == current.event.id,
        Player.stand_by,
        Player.status == PlayerStatus.ACTIVE,
        Player.number != player.number,
    )
    if name := current.session.exec(others).first():
        raise second_stand_by(name)


def no_stand_by() -> Conflict:
    message = "A round robin has no stand-by: in an odd field each player sits out once (P11)."
    return Conflict(message, field="stand_by", code=Code.STAND_BY)


def second_stand_by(name: str) -> Conflict:
    return Conflict(f"{name} is already the stand-by (P9).", field="stand_by", code=Code.STAND_BY)


def why_not_admit(state: EventState, player: Player) -> Conflict | None:
    if player.stand_by and state.stand_by and state.stand_by.id != player.id:
        return second_stand_by(state.stand_by.name)
    if player.stand_by:
        return no_stand_by() if state.settings.round_robin else None
    limited = state.settings.most_players < MOST_PLAYERS and player.status != PlayerStatus.ACTIVE
    return why_no_room(state, player=player) if limited else None


def drop_player(db: Database, actor: Actor, slug: str, player_id: int) -> Player:
    """He keeps his results (P4). A game he leaves unplayed waits for the judge."""
    with change(db, actor, slug, anyone=True) as current:
        actor.require_player(current.event.id, player_id)
        player = find_player(current.session, current.event, player_id)
        set_status(current, player, PlayerStatus.DROPPED, LogAction.PLAYER_DROP, "dropped")
        fill_places(current)
    return player


def admit_player(db: Database, actor: Actor, slug: str, player_id: int) -> Player:
    """Return a dropped player, or give a waiting one a place, even beyond the capacity."""
    with change(db, actor, slug) as current:
        player = find_player(current.session, current.event, player_id)
        if player.status == PlayerStatus.DROPPED:
            set_status(current, player, PlayerStatus.ACTIVE, LogAction.PLAYER_RETURN, "returned")
        else:
            set_status(
                current, player, PlayerStatus.ACTIVE, LogAction.PLAYER_ADMIT, "was given a place"
            )
    return player


def check_in(
    db: Database, actor: Actor, slug: str, player_id: int, *, present: bool = True
) -> Player:
    with change(db, actor, slug, anyone=True) as current:
        actor.require_player(current.event.id, player_id)
        player = find_player(current.session, current.event, player_id)
        if not current.settings.check_in:
            raise Conflict("This event has no check-in.", code=Code.CHECK_IN_CLOSED)
        record_check_in(current, player, present=present)
    return player


def record_check_in(current: Change, player: Player, *, present: bool) -> None:
    if player.checked_in != present:
        check_share_of_log(current, player)
        player.checked_in = present
        current.log(
            LogAction.PLAYER_CHECK_IN,
            f"{player.name} {'checked in' if present else 'is no longer checked in'}",
            before={"checked_in": not present},
            after={"checked_in": present},
            player_id=player.id,
        )


def why_not_drop_absent(settings: EventSettings, *, paired: bool) -> Conflict | None:
    if paired or not settings.check_in:
        return Conflict("Check-in is not open.", code=Code.CHECK_IN_CLOSED)
    return None


def drop_absent(
    db: Database, actor: Actor, slug: str, among: Collection[int] | None = None
) -> list[Player]:
    """Drop everyone who has not checked in. Their places go to waiting players who have.

    `among` are those whom the caller saw to be absent, so nobody who has entered since is dropped.
    """
    with change(db, actor, slug) as current:
        paired = has_rounds(current.session, current.event)
        if refusal := why_not_drop_absent(current.settings, paired=paired):
            raise refusal
        state = load_state(current.session, current.event)
        absent = [player for player in state.absent if among is None or player.id in among]
        for player in absent:
            set_status(
                current,
                player,
                PlayerStatus.DROPPED,
                LogAction.PLAYER_DROP,
                "dropped: not checked in",
            )
        fill_places(current)
    return sorted(absent, key=lambda player: sort_key(player.name))
