"""A file in a preview's form, so that the server need not keep it until it is confirmed."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

_PIECE = 600_000
"""Bytes in one field, which holds 1 MB."""


def in_pieces(data: bytes) -> list[str]:
    return [
        urlsafe_b64encode(data[at : at + _PIECE]).decode() for at in range(0, len(data), _PIECE)
    ]


def put_together(pieces: list[str]) -> bytes:
    return b"".join(map(urlsafe_b64decode, pieces))
