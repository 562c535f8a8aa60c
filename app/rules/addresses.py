"""What kind of place a web address leads to."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

_TRANSLATED = IPv6Network("64:ff9b::/96")
"""A gateway passes these on to the IPv4 address in their last 32 bits (RFC 6052)."""


def is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        named = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and named and not any(map(str.isspace, address))


def is_on_the_internet(number: str) -> bool:
    """Whether an IP address is a public one, and so is any IPv4 address that it carries."""
    address = ip_address(number)
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _TRANSLATED else None
        if address.is_site_local:
            return False
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


def is_loopback(address: str) -> bool:
    """Whether this address works only on the computer that serves it."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
