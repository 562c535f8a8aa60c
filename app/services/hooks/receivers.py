"""Which addresses a webhook may lead to."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from app.errors import Invalid
from app.rules.addresses import is_on_the_internet, is_web_address
from app.settings import Settings


def look_up(host: str) -> list[str]:
    """Every IP address of a name. Raises OSError if it has none, as on a laptop that is offline."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def check_numbers(settings: Settings, numbers: list[str]) -> None:
    if not (settings.webhooks_private or all(map(is_on_the_internet, numbers))):
        raise Invalid(
            "This address leads to this computer or a private network. Whoever runs the server "
            "can allow that with ADJUTANT_WEBHOOKS_PRIVATE=true.",
            field="url",
        )


def check_address(settings: Settings, url: str) -> None:
    """A name that cannot be looked up now is accepted: it is checked again at every sending."""
    if not (is_web_address(url) and url.isascii()):
        raise Invalid("Give the whole address, starting with https://.", field="url")
    parts = urlsplit(url)
    if parts.username is not None:
        raise Invalid("The address cannot hold a user’s name or password.", field="url")
    host = parts.hostname or ""
    try:
        check_numbers(settings, [str(ip_address(host))])
    except ValueError:
        with suppress(OSError, UnicodeError):
            check_numbers(settings, look_up(host))
