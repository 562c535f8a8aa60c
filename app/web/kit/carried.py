"""A file in a preview's form, so that the server need not keep it until it is confirmed."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress

from app.errors import Invalid
from app.web.kit.forms import Form

_PIECE = 600_000
"""Bytes in one field, which holds 1 MB."""


def in_pieces(data: bytes) -> list[str]:
    packed = zlib.compress(data)
    starts = range(0, len(packed), _PIECE)
    return [urlsafe_b64encode(packed[at : at + _PIECE]).decode() for at in starts]


def carried_file(form: Form, name: str, most: int) -> bytes:
    unpacking = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        data = unpacking.decompress(b"".join(map(urlsafe_b64decode, form.all(name))), most)
        if unpacking.eof:
            return data
    raise Invalid("The preview did not arrive whole. Choose the file again.")
