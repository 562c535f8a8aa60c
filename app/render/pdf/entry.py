"""Paper for joining an event: the poster, the blank form and the players' cards."""

from urllib.parse import urlsplit

from app.errors import NotFound
from app.render.pdf.document import Document, Paper, batches
from app.render.pdf.notices import person
from app.render.qr import qr_code
from app.rules.addresses import is_loopback
from app.rules.event import GAME_NAMES
from app.rules.event.details import when
from app.rules.spelling import sort_key
from app.services.core.apart import Apart
from app.services.core.state import EventState
from app.store.tables import Player

_CARDS_A_PART = 500


def cards_pdf(
    state: EventState, links: list[tuple[Player, str]], address: str, paper: Paper, apart: Apart
) -> Document:
    if not links:
        raise NotFound("Nobody has entered yet, so there is no card to print.")
    cards = []
    for player, token in sorted(links, key=lambda link: sort_key(link[0].name)):
        url = f"{address}/p/{token}"
        cards.append(person(player) | {"url": url, "qr": apart(qr_code, url)})
    parts = [{"cards": some} for some in batches(cards, _CARDS_A_PART)]
    return Document("cards", state, paper, "Player cards", parts, warning=_warning(address))


def poster_pdf(state: EventState, address: str, paper: Paper) -> Document:
    """It leads to the door, to registration, or else to the event's page."""
    settings, home = state.settings, f"{address}/e/{state.event.slug}"
    registering = state.registration_open or state.registration_to_come
    leads_to = "door" if state.at_the_door else "register" if registering else "follow"
    url = home if leads_to == "follow" else f"{home}/{leads_to}"
    advertises = state.is_days_away and urlsplit(address).scheme == "https"
    data = {
        "url": url,
        "qr": qr_code(url),
        "leads_to": leads_to,
        "game": GAME_NAMES[settings.game],
        "in_hall": not (settings.league or advertises),
        "facts": [each for each in (when(settings), settings.venue, settings.fee) if each],
        "details": settings.details,
    }
    return Document("poster", state, paper, "Poster", [data], warning=_warning(address))


def form_pdf(state: EventState, paper: Paper) -> Document:
    settings = state.settings
    data = {"lists": settings.has_battalions, "sides": settings.declared, "league": settings.league}
    return Document("form", state, paper, "Entry form", [data])


def _warning(address: str) -> str:
    if not is_loopback(address):
        return ""
    return "Phones cannot reach this address. Start Adjutant with --lan and print again."
