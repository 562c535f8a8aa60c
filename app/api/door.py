"""Between servers: an event that is away, and the door at which its players come in."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel, ConfigDict, StrictBool

from app.api.deps import Db, KnownCaller, VisitorMark
from app.api.events import EventOut, get_event
from app.api.players import Link
from app.api.problems import responses
from app.services.entries.door import Claim, claim_entry
from app.services.events.event_import import set_away

router = APIRouter(prefix="/events/{slug}", responses=responses(403, 404))

_CLAIM = {"name": "Sample Able", "door_code": "K7M3XA"}


class Away(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"away": True}]})

    away: StrictBool


class Claimed(Link):
    id: int


@router.put("/away", summary="Mark this copy as away", tags=["Events"], responses=responses(401))
def mark_away(db: Db, actor: KnownCaller, slug: str, body: Away) -> EventOut:
    """While it is away, whatever an update from a file would lose is refused with 409."""
    set_away(db, actor, slug, away=body.away)
    return get_event(db, actor, slug)


@router.post("/claim", summary="Claim an entry", tags=["Players"], responses=responses(409, 429))
def claim(
    db: Db, slug: str, body: Annotated[Claim, Body(examples=[_CLAIM])], visitor: VisitorMark
) -> Claimed:
    """With his door code a player is checked in, and gets a further private link."""
    entry = claim_entry(db, slug, body, visitor)
    return Claimed(id=entry.player.id, token=entry.token)
