"""The player pack: all that an entrant should read before the day."""

from collections.abc import Iterator

from app.render.formatted import as_paragraphs
from app.render.pdf.document import Data, Document, Paper
from app.render.qr import qr_code
from app.rules.event import GAME_NAMES, EventSettings
from app.rules.event.details import choice_in_words, format_of, when
from app.rules.event.schedule import scheduled_days
from app.rules.swiss.metrics import ranking_in_words
from app.rules.words import counted, day_in_words
from app.services.core.state import EventState

_ABOUT_TABLES = ("setup", "marker_values", "attacker_forward", "marker_scoring")


def player_pack_pdf(
    state: EventState, chapters: list[Data], address: str, paper: Paper
) -> Document:
    settings, url = state.settings, f"{address}/e/{state.event.slug}"
    days = scheduled_days(settings)
    data = {
        "game": GAME_NAMES[settings.game],
        "url": url,
        "qr": qr_code(url),
        "details": settings.details,
        "facts": [fact for fact in _facts(settings) if fact[1]],
        "description": as_paragraphs(settings.description),
        "days": [
            (
                day_in_words(day.starts),
                [(f"{x.starts:%H:%M} – {x.ends:%H:%M}", x.title, x.kind) for x in day.slots],
            )
            for day in days
        ],
        "format": [fact for fact in _format(settings) if fact[1]],
        "chapters": chapters,
    }
    return Document("player-pack", state, paper, "Player pack", [data])


def _facts(settings: EventSettings) -> Iterator[tuple[str, str]]:
    yield from (("When", when(settings)), ("Where", settings.venue), ("Fee", settings.fee))
    yield "Pay at", settings.payment_url
    yield "Places", str(settings.capacity or "")
    for name in ("registration_opens_at", "registration_closes_at", "list_deadline"):
        if moment := getattr(settings, name):
            local = moment.astimezone(settings.zone)
            yield (
                str(EventSettings.model_fields[name].title),
                f"{day_in_words(local)}, {local:%H:%M}",
            )
    yield "Check-in", "Before round 1" * settings.check_in


def _format(settings: EventSettings) -> Iterator[tuple[str, str]]:
    yield "Pairing", format_of(settings)
    rounds = (
        "Everyone meets everyone" if settings.round_robin else counted(settings.rounds, "round")
    )
    yield "Rounds", rounds + ", and a final" * settings.final
    yield "Ranking", ranking_in_words(settings.ranking)
    yield choice_in_words(settings, "round_minutes")
    if settings.has_battalions:
        needed = "One for each side that you will play" if settings.declared else "Axis and Allied"
        yield "Battalions", needed if settings.require_lists else "Optional"
        yield "Tables", f"{settings.width:g}″ × {settings.depth:g}″"
        for title, words in (choice_in_words(settings, name) for name in _ABOUT_TABLES):
            yield title, words[0].upper() + words[1:]
