"""Each webhook's line of messages. Only the first is ever sent, by the worker that has taken it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus

from sqlmodel import Session, col, delete, select

from app.services.core.access import PUBLIC
from app.services.core.reading import shared_state
from app.services.core.state import EventState
from app.services.hooks.hooks import DELIVERIES_LISTED
from app.store.database import Database
from app.store.tables import Delivery, Event, Webhook, utc_now
from app.store.tables.hooks import DeliveryStatus, HookFormat, MessageType

ANSWER_SECONDS = 5
RETRY_SECONDS = (2, 5, 15, 30, 60)
"""The last is repeated, so that a laptop which comes online is soon heard from."""
_TAKEN_FOR = timedelta(seconds=2 * ANSWER_SECONDS)
_LONGEST_WAIT = 3600
_LATE = timedelta(minutes=5)
_A_DAYS_PLAY = timedelta(hours=12)
_GIVEN_UP = timedelta(days=3)
_PAUSE_SECONDS = {HookFormat.SLACK: 1}
_GONE = {HookFormat.JSON: {410}, HookFormat.DISCORD: {401, 404}, HookFormat.SLACK: {403, 404, 410}}


@dataclass(frozen=True)
class Parcel:
    hook: Webhook
    delivery: Delivery


@dataclass(frozen=True)
class Answer:
    status: int | None = None
    trouble: str = ""
    """Why there was none."""
    retry_after: float | None = None


def due_hooks(db: Database) -> list[int]:
    waiting = select(Delivery.webhook_id).where(Delivery.status == DeliveryStatus.WAITING)
    # A moment too far ahead was set before the computer's clock was put back.
    ahead = col(Webhook.next_at) > utc_now() + timedelta(seconds=2 * _LONGEST_WAIT)
    due = (col(Webhook.next_at) <= utc_now()) | ahead
    with db.read() as session:
        return list(session.exec(select(Webhook.id).where(col(Webhook.id).in_(waiting), due)))


def take_next(db: Database, hook_id: int) -> Parcel | None:
    """None if nothing waits, it is too soon, or another worker has the hook."""
    with _locked(db, hook_id) as (session, hook):
        if hook is None or 0 < (hook.next_at - utc_now()).total_seconds() <= 2 * _LONGEST_WAIT:
            return None
        for delivery in _waiting(session, hook):
            if utc_now() - delivery.at > _GIVEN_UP:
                _end(delivery, DeliveryStatus.FAILED, f"Given up. {delivery.outcome}".strip())
            elif _is_stale(db, hook, delivery):
                _end(delivery, DeliveryStatus.SKIPPED, "It was no longer news.")
            else:
                hook.next_at = utc_now() + _TAKEN_FOR
                return Parcel(hook, delivery)
    return None


def record_answer(db: Database, parcel: Parcel, answer: Answer) -> None:
    with _locked(db, parcel.hook.id) as (session, hook):
        if hook is None or (delivery := session.get(Delivery, parcel.delivery.id)) is None:
            return
        delivery.attempts += 1
        status, chat = answer.status or 0, hook.format != HookFormat.JSON
        said = answer.trouble or f"It answered {status}."
        wait: float = _PAUSE_SECONDS.get(hook.format, 0)
        if 200 <= status < 300:
            _end(delivery, DeliveryStatus.SENT, said)
        elif status in _GONE[hook.format]:
            hook.stopped = True
            for each in _waiting(session, hook):
                _end(each, DeliveryStatus.FAILED, f"{said} The receiver is gone.")
        elif chat and status == HTTPStatus.BAD_REQUEST:  # It would only hold up the rest.
            _end(delivery, DeliveryStatus.FAILED, said)
        else:
            delivery.outcome = said
            usual = RETRY_SECONDS[min(delivery.attempts, len(RETRY_SECONDS)) - 1]
            wait = usual if answer.retry_after is None else max(answer.retry_after, wait, 0.1)
        hook.next_at = utc_now() + timedelta(seconds=min(wait, _LONGEST_WAIT))
        if delivery.status == DeliveryStatus.WAITING and status != HTTPStatus.TOO_MANY_REQUESTS:
            hook.troubled_until = hook.next_at
        _forget_old(session, hook)


@contextmanager
def _locked(db: Database, hook_id: int) -> Iterator[tuple[Session, Webhook | None]]:
    """It does not wait for the disk: after a power cut a message is at worst sent twice."""
    with db.write_unsynced() as connection, Session(connection, expire_on_commit=False) as session:
        yield session, session.get(Webhook, hook_id, with_for_update={"key_share": True})
        session.flush()


def _waiting(session: Session, hook: Webhook) -> Iterator[Delivery]:
    """The first, for as long as the caller ends each."""
    query = select(Delivery).filter_by(webhook_id=hook.id, status=DeliveryStatus.WAITING)
    while first := session.exec(query.order_by(col(Delivery.id)).limit(1)).first():
        yield first


def _end(delivery: Delivery, status: DeliveryStatus, outcome: str) -> None:
    delivery.status, delivery.outcome, delivery.data = status, outcome, {}


def _forget_old(session: Session, hook: Webhook) -> None:
    ended = col(Delivery.webhook_id) == hook.id, col(Delivery.status) != DeliveryStatus.WAITING
    kept = select(Delivery.id).where(*ended).order_by(col(Delivery.id).desc())
    old = col(Delivery.id).not_in(kept.limit(DELIVERIES_LISTED))
    session.connection().execute(delete(Delivery).where(*ended, old))


def _is_stale(db: Database, hook: Webhook, delivery: Delivery) -> bool:
    """A program wants every message. A chat wants none that was held up and has been overtaken."""
    held_up = hook.troubled_until is not None and delivery.at <= hook.troubled_until
    if hook.format == HookFormat.JSON or not (held_up or utc_now() - delivery.at > _LATE):
        return False
    with db.read() as session:
        state = shared_state(db, session, PUBLIC, session.get_one(Event, hook.event_id))
    return not _is_news(state, delivery)


def _is_news(state: EventState, delivery: Delivery) -> bool:
    if delivery.type == MessageType.ANNOUNCEMENT:
        return any(each.id == delivery.about for each in state.still_up)
    if delivery.type not in (MessageType.ROUND_PUBLISHED, MessageType.RESULT_FINAL):
        return True
    round_ = next((each for each in state.published if each.id == delivery.about), None)
    if round_ is None or state.champion:
        return False
    wanted = delivery.type == MessageType.RESULT_FINAL or bool(state.open_games[round_.number])
    today = round_ is state.current_round and utc_now() - delivery.at < _A_DAYS_PLAY
    return wanted and (today or state.settings.league)
