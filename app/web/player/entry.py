"""The registration form, and the same form for changing an entry."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from app.api.deps import Db, VisitorMark
from app.errors import Invalid
from app.rules.army import Selection
from app.rules.terms import SIDES, Side
from app.services.club.regulars import LastEntry, last_entry
from app.services.core.access import PUBLIC
from app.services.core.reading import read_event
from app.services.core.state import EventState
from app.services.entries.army_lists import may_change_lists, read_lists
from app.services.entries.links import LinkedEntry
from app.services.entries.players import NewPlayer, register, revise_player
from app.store.database import Database
from app.web.kit import Posted, redirect
from app.web.lists import coded, decode_selection
from app.web.player.device import Remembered, in_event
from app.web.player.entry_form import (
    chosen_lists,
    entry_builders,
    entry_changes,
    given_answers,
    stored_lists,
    unfolded_sides,
)
from app.web.player.link import Me, player_page
from app.web.room.common import PublicEvent, event_page

router = APIRouter()

_EARLIER_OFFERED = 3


def _carried(request: Request) -> tuple[dict[Side, Selection | None], str | None]:
    """The lists that `?axis=` and `?allied=` bring from the builder, and why one cannot be read."""
    carried: dict[Side, Selection | None] = {}
    unreadable = None
    for side in SIDES:
        try:
            if selection := decode_selection(request.query_params.get(side)):
                carried[side] = selection
        except Invalid as refusal:
            unreadable = refusal.message
    return carried, unreadable


def _last_entry(
    db: Database, state: EventState, entries: list[LinkedEntry], id_: str
) -> LastEntry | None:
    known = next((entry for entry in entries if str(entry.player_id) == id_), None)
    return last_entry(db, state, known.player_id) if known else None


@router.get("/e/{slug}/register")
def registration(
    request: Request, db: Db, state: PublicEvent, entries: Remembered, again: str = ""
) -> Response:
    """`again` fills the form in from that entry, which this device must remember."""
    carried, unreadable = _carried(request)
    last = _last_entry(db, state, entries, again)
    carried = {**last.lists, **carried} if last else carried
    here = {entry.name for entry in in_event(entries, state.event.slug)}
    earlier = {entry.name: entry for entry in reversed(entries) if entry.name not in here}
    builders = entry_builders(request, db, state, carried) if state.lists_open else []
    response = event_page(
        request,
        "player/register.html",
        state,
        builders=builders,
        unfolded=unfolded_sides(request, builders),
        unreadable=unreadable,
        last=last,
        again=again,
        earlier=[] if last else list(earlier.values())[-_EARLIER_OFFERED:],
        own_entries=in_event(entries, state.event.slug),
        lists_query=urlencode([*coded({each.side: each.selection for each in builders}).items()]),
    )
    if entries:  # It names them.
        response.headers["Cache-Control"] = "no-store"
    return response


@router.post("/e/{slug}/register")
def submit_registration(
    request: Request, db: Db, slug: str, form: Posted, visitor: VisitorMark, entries: Remembered
) -> Response:
    state = read_event(db, PUBLIC, slug)
    lists = chosen_lists(form, db, state)
    if "into" in form:
        codes = coded({side: lists.get(side) for side in SIDES})
        return redirect(request, "/p?" + urlencode([("entry", form.text("into")), *codes.items()]))
    last = _last_entry(db, state, entries, form.text("again"))
    new = form.parse(NewPlayer, answers=given_answers(form), **lists)
    entry = register(db, PUBLIC, slug, new, visitor, last.person if last else None)
    home = f"/p/{entry.token}"
    keep = "Keep this private link. On this device, “Your page” at the top also leads here."
    return redirect(request, home, f"You are registered. {keep}", link=home)


@router.get("/p/{token}/entry")
def own_entry(request: Request, db: Db, me: Me) -> Response:
    lists = read_lists(db, me.actor, me.slug, me.player.id).get(me.player.id, {})
    carried, unreadable = _carried(request)
    saved = {side: registered.selection for side, registered in lists.items()}
    builders = []
    if may_change_lists(db, me.state, me.player):
        builders = entry_builders(request, db, me.state, saved | carried)
    return player_page(
        request,
        "entry.html",
        me,
        lists=lists,
        stored=stored_lists(lists),
        builders=builders,
        carried=[side for side in carried if carried[side] != saved.get(side)],
        unreadable=unreadable,
    )


@router.post("/p/{token}/entry")
def change_entry(request: Request, db: Db, me: Me, form: Posted) -> Response:
    revise_player(db, me.actor, me.slug, me.player.id, entry_changes(form, db, me.state, own=True))
    return redirect(request, me.home, "Your entry is saved.")
