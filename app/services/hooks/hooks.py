"""An organiser adds, tries and removes an event's webhooks."""

import secrets
from base64 import b64encode
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session, col, select

from app.errors import Code, Conflict, NotFound
from app.rules.event import LogAction
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.loading import load_state
from app.services.core.lookup import find_event, row_by_id
from app.services.core.postings import Message, post
from app.services.hooks.receivers import check_address
from app.store.database import Database
from app.store.tables import Delivery, Webhook, utc_now
from app.store.tables.hooks import DeliveryStatus, HookFormat, MessageType

MOST_HOOKS = 10
DELIVERIES_LISTED = 50


class NewHook(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    url: str = Field(min_length=1, max_length=2000)
    format: HookFormat = HookFormat.JSON


@dataclass(frozen=True)
class HookView:
    hook: Webhook
    deliveries: list[Delivery]
    """The latest, newest first."""
    waiting: int

    @property
    def host(self) -> str:
        """The rest of a chat's address is its password."""
        return urlsplit(self.hook.url).hostname or ""


def list_hooks(db: Database, actor: Actor, slug: str) -> list[HookView]:
    actor.require_organiser()
    with db.read() as session:
        return [_view(session, hook) for hook in _hooks(session, find_event(session, slug).id)]


def add_hook(db: Database, actor: Actor, slug: str, new: NewHook) -> Webhook:
    actor.require_organiser()
    check_address(db.settings, new.url)
    with change(db, actor, slug) as current:
        session, event = current.session, current.event
        hooks = _hooks(session, event.id)
        if any((hook.url, hook.format) == (new.url, new.format) for hook in hooks):
            raise Conflict("This event already sends there.", field="url", code=Code.NAME_TAKEN)
        if len(hooks) >= MOST_HOOKS:
            raise Conflict(f"An event can have {MOST_HOOKS} webhooks.", code=Code.LIMIT_REACHED)
        hook = Webhook(
            event_id=event.id,
            url=new.url,
            format=new.format,
            secret=f"whsec_{b64encode(secrets.token_bytes(32)).decode()}",
            champion_told=load_state(session, event).standings.champion,
        )
        session.add(hook)
        current.log(LogAction.WEBHOOK_ADD, f"Added a webhook ({new.format})")
    return hook


def remove_hook(db: Database, actor: Actor, slug: str, hook_id: int) -> None:
    actor.require_organiser()
    with change(db, actor, slug) as current:
        hook = _find(current, hook_id)
        current.log(LogAction.WEBHOOK_REMOVE, f"Removed a webhook ({hook.format})")
        current.session.delete(hook)


def try_hook(db: Database, actor: Actor, slug: str, hook_id: int) -> None:
    """Sends a test, after whatever waits. One that had stopped starts again."""
    actor.require_organiser()
    with change(db, actor, slug) as current:
        hook = _find(current, hook_id)
        waiting = select(Delivery.type).filter_by(webhook_id=hook.id, status=DeliveryStatus.WAITING)
        if MessageType.TEST not in current.session.exec(waiting).all():
            post(current.session, current.event, hook, Message(MessageType.TEST, "A test", {}))
        hook.stopped = False
        if hook.next_at == hook.troubled_until:  # It is waiting to retry, and no worker has it.
            hook.next_at = utc_now()


def _hooks(session: Session, event_id: int) -> list[Webhook]:
    return list(
        session.exec(select(Webhook).filter_by(event_id=event_id).order_by(col(Webhook.id)))
    )


def _view(session: Session, hook: Webhook) -> HookView:
    own = select(Delivery).filter_by(webhook_id=hook.id).order_by(col(Delivery.id).desc())
    waiting = select(Delivery.id).filter_by(webhook_id=hook.id, status=DeliveryStatus.WAITING)
    latest = session.exec(own.limit(DELIVERIES_LISTED))
    return HookView(hook, list(latest), len(session.exec(waiting).all()))


def _find(current: Change, hook_id: int) -> Webhook:
    hook = row_by_id(current.session, Webhook, hook_id)
    if hook is None or hook.event_id != current.event.id:
        raise NotFound("This event has no such webhook. It may already have been removed.")
    return hook
