"""Room for another tracked game. Starting one needs no account, so the number kept is bounded."""

from datetime import timedelta

from sqlmodel import Session, and_, col, func, or_, select

from app.errors import Code, Conflict
from app.services.core.visitors import least_played
from app.store.tables.base import utc_now
from app.store.tables.trackers import Tracker

ROOMY = 2000
"""With fewer games than this, none is ever removed."""
MOST_GAMES = 10_000
SHARE = 1000
"""What one visitor can count on keeping. It is large because he may be a whole hall."""
ABANDONED_EMPTY = timedelta(days=1)
ABANDONED = timedelta(days=180)


def make_room(session: Session) -> None:
    """Remove at most one game. Below `MOST_GAMES`, never one in use within its visitor's share."""
    kept = session.exec(select(func.count()).select_from(Tracker)).one()
    if kept < ROOMY:
        return
    visitor, held = _largest_holder(session)
    if held > SHARE:
        session.delete(_least_played(session, visitor, held))
    elif abandoned := _abandoned(session):
        session.delete(abandoned)
    elif kept >= MOST_GAMES:
        if held < 2:
            raise Conflict(
                f"This server already keeps {MOST_GAMES:,} tracked games, and none is abandoned. "
                "Try again tomorrow.",
                code=Code.LIMIT_REACHED,
            )
        session.delete(_least_played(session, visitor, held))


def _largest_holder(session: Session) -> tuple[str | None, int]:
    visitor = col(Tracker.visitor)
    holders = select(visitor, func.count()).where(visitor.is_not(None)).group_by(visitor)
    return session.exec(holders.order_by(func.count().desc()).limit(1)).first() or (None, 0)


def _least_played(session: Session, visitor: str | None, held: int) -> Tracker:
    own = select(Tracker.id).where(Tracker.visitor == visitor)
    return session.get_one(Tracker, least_played(session, Tracker, own, held))


def _abandoned(session: Session) -> Tracker | None:
    """An empty one for choice."""
    changed, empty, now = col(Tracker.changed_at), col(Tracker.revision) == 0, utc_now()
    abandoned = or_(changed < now - ABANDONED, and_(empty, changed < now - ABANDONED_EMPTY))
    oldest = select(Tracker).where(abandoned).order_by(empty.desc(), changed).limit(1)
    return session.exec(oldest).first()
