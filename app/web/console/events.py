"""The console's list of events, a new event, and an event's settings."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.event import GAME_NAMES, EventSettings
from app.rules.event.schedule import scheduled_days
from app.rules.event.settings import TIMES, time_zones
from app.rules.table.generator import THEMES
from app.services.events import events, formats, logos
from app.services.events.events import NewEvent
from app.services.packs.pack_readiness import playable_packs
from app.store.tables import Event
from app.web.console.desk import PREFIX, AtDesk, console_address, console_page
from app.web.kit import Form, Posted, SignedIn, cookies, merge, page, redirect
from app.web.kit.bounds import bounds_of
from app.web.kit.filters import local

router = APIRouter()

_RECOMMENDED = EventSettings(attacker_forward="exactly")


def _choices() -> dict[str, Any]:
    return {
        "fields": NewEvent.model_fields,
        "bounds": bounds_of(NewEvent),
        "games": GAME_NAMES,
        "themes": {theme_id: theme.name for theme_id, theme in THEMES.items()},
        "zones": sorted(time_zones()),
    }


@router.get("/console")
def console(request: Request, db: Db, actor: SignedIn, event: str = "") -> Response:
    """It leads on to `event`, if that still exists and he still judges it."""
    if event and events.is_judged_by(db, actor, event):
        return redirect(request, console_address(event))
    return page(
        request,
        "console/events.html",
        actor=actor,
        events=[each for each in events.list_events(db) if actor.judges(each.event.id)],
        settings=_RECOMMENDED,
        packs=playable_packs(db),
        **_choices(),
    )


@router.post("/console/events")
def create_event(request: Request, db: Db, actor: SignedIn, form: Posted) -> Response:
    sent, start = form.parse(NewEvent), form.parse(formats.Start)
    # The page sets the time zone by itself, so that is no choice over a copied event's.
    own = sent.model_dump(include={"name", "seed", "time_zone"})
    usual = NewEvent.model_validate(_RECOMMENDED.model_dump() | own)
    chosen = {name: value for name, value in sent if value != getattr(usual, name)}
    event = formats.start_event(db, actor, start, usual, chosen)
    return redirect(request, console_address(event.slug), "The event is open for registration.")


@router.get(PREFIX + "/settings")
def settings(request: Request, desk: AtDesk) -> Response:
    chosen = desk.state.settings
    days = scheduled_days(chosen)
    return console_page(request, "console/settings.html", desk, days=days, **_choices())


@router.post(PREFIX + "/settings")
def change_settings(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    events.revise_event(db, desk.actor, desk.slug, partial(_changes, form))
    return redirect(request, None, "The settings are saved.")


def _changes(form: Form, event: Event, now: EventSettings) -> dict[str, Any]:
    times = {name: local(getattr(now, name), now.zone) for name in TIMES}
    merged = merge(
        form, dict(now) | times | {"name": event.name, "questions": "\n".join(now.questions)}
    )
    sent = {name for name in NewEvent.model_fields if name in form or name in form.all("_checkbox")}
    changed = sent - merged.untouched
    if "time_zone" in changed:  # The times stay as they read, on the new zone's clock.
        changed |= sent & times.keys()
    return merged.form.parse(NewEvent).model_dump(include=changed)


@router.post(PREFIX + "/logo")
def set_logo(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    picture = None if "remove" in form else form.file("file")
    logos.set_logo(db, desk.actor, desk.slug, picture)
    return redirect(request, None, f"The logo is {'removed' if picture is None else 'saved'}.")


@router.post(PREFIX + "/delete")
def delete_event(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    events.delete_event(db, desk.actor, desk.slug, form.seen)
    response = redirect(request, "/console", f"{desk.state.event.name} is deleted.")
    response.delete_cookie(cookies.DESK)
    return response


@router.post(PREFIX + "/registration")
def switch_registration(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    closed = form.switches_on("closed")
    events.switch_registration(db, desk.actor, desk.slug, closed=closed)
    return redirect(request, None, f"Registration is {'closed' if closed else 'open'}.")


@router.post(PREFIX + "/lists-optional")
def make_lists_optional(request: Request, db: Db, desk: AtDesk) -> Response:
    events.update_event(db, desk.actor, desk.slug, {"require_lists": False})
    return redirect(request, None, "Lists are no longer required.")
