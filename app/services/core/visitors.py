"""Telling one anonymous visitor from another, so that none can use up what is everyone's."""

import hashlib
from ipaddress import IPv6Address, ip_address

from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.store.tables import Event, Tracker

_NETWORK_BYTES = 6
"""One subscriber can be given every IPv6 address of a /48."""
_MARK_DIGITS = 5
"""Any whole hash of an IPv4 address can be reversed. Some 4,000 of them share each of these."""


def visitor_mark(address: str) -> str:
    """What is stored in place of an address. A whole hall may have the same one."""
    return hashlib.sha256(_network(address)).hexdigest()[:_MARK_DIGITS]


def least_played(
    session: Session, table: type[Event | Tracker], own: SelectOfScalar[int], held: int
) -> int:
    """Which of a visitor's `held` games to remove, where `own` selects their ids.

    A flood may come from inside a hall. So the newer half is spared, having had no time to be
    played, and of equals the newest goes, which spares those from before the flood.
    """
    id_, older = col(table.id), own.order_by(*own.selected_columns).limit(held // 2)
    first = select(id_).where(id_.in_(older)).order_by(col(table.revision), id_.desc())
    return session.exec(first.limit(1)).one()


def _network(address: str) -> bytes:
    try:
        parsed = ip_address(address)
    except ValueError:  # A Unix socket, or whatever a trusted proxy said.
        return address.encode(errors="replace")
    if isinstance(parsed, IPv6Address) and parsed.ipv4_mapped:
        parsed = parsed.ipv4_mapped
    return parsed.packed[:_NETWORK_BYTES]
