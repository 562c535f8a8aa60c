"""The door: where a player whose link is for another server gets one for this."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db, VisitorMark
from app.services.entries.door import Claim, claim_entry
from app.web.kit import Posted, redirect
from app.web.kit.bounds import bounds_of
from app.web.player.device import Remembered, in_event
from app.web.room.common import PublicEvent, event_page

router = APIRouter(prefix="/e/{slug}/door")


@router.get("")
def door(request: Request, state: PublicEvent, entries: Remembered) -> Response:
    own = in_event(entries, state.event.slug)
    return event_page(request, "player/door.html", state, own_entries=own, bounds=bounds_of(Claim))


@router.post("")
def claim(request: Request, db: Db, slug: str, form: Posted, visitor: VisitorMark) -> Response:
    entry = claim_entry(db, slug, form.parse(Claim), visitor)
    checked_in = "You are checked in. " * entry.player.checked_in
    message = f"{checked_in}On this device, “Your page” at the top leads here."
    return redirect(request, f"/p/{entry.token}", message)
