"""An event's webhooks."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel, ConfigDict, Field

from app.api.deps import Db, KnownCaller
from app.api.problems import responses
from app.services.hooks import hooks
from app.services.hooks.hooks import NewHook
from app.store.tables.hooks import DeliveryStatus, HookFormat, MessageType

router = APIRouter(
    prefix="/events/{slug}/webhooks", tags=["Webhooks"], responses=responses(401, 403, 404)
)

_NEW = {"url": "https://club.example/adjutant", "format": "json"}


class HookAdded(BaseModel):
    id: int
    secret: str = Field(description="It signs a `json` hook's messages.")


class DeliveryOut(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    key: str = Field(description="Its `webhook-id`.")
    type: MessageType
    subject: str
    at: datetime
    status: DeliveryStatus
    attempts: int
    outcome: str


class HookOut(BaseModel):
    id: int
    format: HookFormat
    host: str = Field(description="The rest of the address is never given out.")
    stopped: bool = Field(description="Its receiver is gone. A test starts it again.")
    waiting: int
    deliveries: list[DeliveryOut] = Field(description="The latest 50, newest first.")


class Hooks(BaseModel):
    webhooks: list[HookOut]


@router.get("", summary="List the webhooks and their deliveries")
def list_hooks(db: Db, actor: KnownCaller, slug: str) -> Hooks:
    return Hooks(
        webhooks=[
            HookOut(
                id=each.hook.id,
                format=each.hook.format,
                host=each.host,
                stopped=each.hook.stopped,
                waiting=each.waiting,
                deliveries=[DeliveryOut.model_validate(row) for row in each.deliveries],
            )
            for each in hooks.list_hooks(db, actor, slug)
        ]
    )


@router.post("", summary="Add a webhook", status_code=201, responses=responses(409))
def add_hook(
    db: Db, actor: KnownCaller, slug: str, new: Annotated[NewHook, Body(examples=[_NEW])]
) -> HookAdded:
    """A `json` hook follows the Standard Webhooks specification. A private address is refused."""
    hook = hooks.add_hook(db, actor, slug, new)
    return HookAdded(id=hook.id, secret=hook.secret)


@router.post("/{hook_id}/test", summary="Send a test message", status_code=204)
def try_hook(db: Db, actor: KnownCaller, slug: str, hook_id: int) -> None:
    """It is sent in the background, after whatever waits. The list of deliveries tells the end."""
    hooks.try_hook(db, actor, slug, hook_id)


@router.delete("/{hook_id}", summary="Remove a webhook", status_code=204)
def remove_hook(db: Db, actor: KnownCaller, slug: str, hook_id: int) -> None:
    hooks.remove_hook(db, actor, slug, hook_id)
