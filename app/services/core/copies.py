"""Events that are copies of one event, and the games that they share."""

from collections import defaultdict

from sqlalchemy import func
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from app.rules.event import GameStatus
from app.services.core.lookup import settings_of
from app.store.tables import Event, Game, Player, Round


def repeated_games(session: Session) -> dict[int, frozenset[int]]:
    """By event id, the games that count in another listed copy instead.

    Of a game's copies the one that has had most changes counts, since it has any correction.
    Between equals it is the first to come here, whose entries the club knows.
    """
    repeated: defaultdict[int, set[int]] = defaultdict(set)
    identity = select(Event.seed, Event.created_at).group_by(col(Event.seed), col(Event.created_at))
    a, b = aliased(Player), aliased(Player)
    for seed, created_at in session.exec(identity.having(func.count() > 1)).all():
        copies = session.exec(select(Event).filter_by(seed=seed, created_at=created_at))
        games = (
            select(Game.id, Game.event_id, Round.number)
            .where(Round.id == Game.round_id, a.id == Game.a_id, b.id == Game.b_id)
            .where(col(Game.event_id).in_([each.id for each in copies if settings_of(each).listed]))
            .where(Game.status == GameStatus.FINAL)
            .order_by(col(Game.revision).desc(), col(Game.event_id))
            .add_columns(col(a.number), col(a.created_at), col(b.number), col(b.created_at))
        )
        counted = set()
        for game_id, event_id, number, *seats in session.connection().execute(games):
            meeting = number, frozenset([tuple(seats[:2]), tuple(seats[2:])])
            if meeting in counted:
                repeated[event_id].add(game_id)
            counted.add(meeting)
    return {event_id: frozenset(ids) for event_id, ids in repeated.items()}
