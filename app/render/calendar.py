"""An event as a calendar file."""

from collections.abc import Iterator
from datetime import UTC, date, timedelta

from app.errors import NotFound
from app.rules.event.schedule import scheduled_days
from app.services.core import marks
from app.services.core.state import EventState
from app.store.tables import utc_now

CALENDAR_TYPE = "text/calendar; charset=utf-8"


def event_calendar(state: EventState, address: str) -> bytes:
    """An entry keeps its id on every server, so adding the file again only updates it."""
    from icalendar import Calendar, Event  # Here, so that a start does not wait for it.

    event, settings = state.event, state.settings
    calendar = Calendar(version="2.0", prodid="-//Adjutant//EN")
    home = f"{address}/e/{event.slug}"
    about = [settings.details, settings.fee and f"Fee: {settings.fee}", home]
    for part, title, starts, ends in _entries(state):
        entry = Event()
        for name, value in {
            "uid": f"{marks.of(event.identity)}-{part}@adjutant",
            "sequence": event.revision,
            "dtstamp": utc_now(),
            "dtstart": starts,
            "dtend": ends,
            "summary": title,
            "location": settings.venue,
            "description": "\n".join(filter(None, about)),
            "url": home,
        }.items():
            if value:
                entry.add(name, value)
        calendar.add_component(entry)
    if not calendar.subcomponents:
        raise NotFound(f"{event.name} has no date yet.")
    return bytes(calendar.to_ical())


def _entries(state: EventState) -> Iterator[tuple[str, str, date, date]]:
    name, settings, one_day = state.event.name, state.settings, timedelta(days=1)
    days = scheduled_days(settings)
    for number, day in enumerate(days, 1):
        title = f"{name}, day {number}" if days[1:] else name
        yield f"day-{number}", title, day.starts.astimezone(UTC), day.ends.astimezone(UTC)
    if settings.league and settings.starts_at:
        first = settings.today(settings.starts_at)
        yield "start", f"{name} begins", first, first + one_day
    for round_ in state.published:
        if last := round_.last_day:
            title = f"{name}: last day of {round_.title.lower()}"
            yield f"round-{round_.number}", title, last, last + one_day
