"""Reads an event's state from the database."""

from collections import defaultdict

from sqlmodel import Session, col, select

from app.rules.event import LogAction, PlayerStatus
from app.rules.event.actions import SCORING_ACTIONS
from app.rules.swiss.round_robin import rounds_for
from app.services.core.lookup import settings_of
from app.services.core.state import EventState
from app.services.core.turnout import left_before_play
from app.store.tables import (
    Adjustment,
    Announcement,
    Event,
    Game,
    JudgeCall,
    LogEntry,
    PackVersion,
    Player,
    Prize,
    Round,
    Tie,
)


def load_state(session: Session, event: Event) -> EventState:
    """A few queries, however large the event. Inside a write, the rows can be changed."""
    players = session.exec(
        select(Player).where(Player.event_id == event.id).order_by(col(Player.number))
    ).all()
    anyone_left = any(p.had_place and p.status != PlayerStatus.ACTIVE for p in players)
    rounds = session.exec(
        select(Round).where(Round.event_id == event.id).order_by(col(Round.number))
    ).all()
    by_round: defaultdict[int, list[Game]] = defaultdict(list)
    for game in session.exec(
        select(Game).where(Game.event_id == event.id).order_by(col(Game.table))
    ):
        by_round[game.round_id].append(game)
    adjustments = session.exec(
        select(Adjustment).where(Adjustment.event_id == event.id).order_by(col(Adjustment.id))
    )
    open_calls = select(JudgeCall).where(JudgeCall.event_id == event.id, ~col(JudgeCall.answered))
    calls = session.exec(open_calls.order_by(col(JudgeCall.id)))
    pack_id, pack_version = session.exec(
        select(PackVersion.pack_id, PackVersion.version).filter_by(id=event.pack_version_id)
    ).one()
    ties = select(Tie.player_id, Tie.person_id).where(Tie.event_id == event.id)
    prizes = select(Prize).where(Prize.event_id == event.id).order_by(col(Prize.id))
    announced = select(Announcement).where(Announcement.event_id == event.id)
    settings = settings_of(event)
    if settings.round_robin and not rounds:
        field = sum(player.status == PlayerStatus.ACTIVE for player in players)
        settings = settings.model_copy(update={"rounds": rounds_for(field)})
    return EventState(
        event=event,
        settings=settings,
        players={player.id: player for player in players},
        rounds=list(rounds),
        games={round_.number: by_round[round_.id] for round_ in rounds},
        adjustments=list(adjustments),
        calls={call.player_id: call for call in calls},
        left_early=frozenset(left_before_play(session, event.id) if anyone_left else ()),
        people=dict(session.exec(ties).all()),
        prizes=list(session.exec(prizes)),
        announcements=list(session.exec(announced.order_by(col(Announcement.id).desc()))),
        before_pairing=not rounds,
        pack_id=pack_id,
        pack_version=pack_version,
        draft_outdated=any(not r.published for r in rounds) and _rescored(session, event),
    )


def _rescored(session: Session, event: Event) -> bool:
    """Whether the log has a change of score since the latest pairing."""
    action = col(LogEntry.action)
    scoring = action.in_(SCORING_ACTIONS)
    latest = select(action).where(
        LogEntry.event_id == event.id, scoring | (action == LogAction.ROUND_PAIR)
    )
    return (
        session.exec(latest.order_by(col(LogEntry.id).desc()).limit(1)).first()
        != LogAction.ROUND_PAIR
    )
