"""QR codes, as SVG."""

from io import BytesIO

import segno
from markupsafe import Markup

from app.errors import Invalid


def qr_code(url: str) -> str:
    """For paper, where the layout leaves the margin."""
    drawing = BytesIO()
    _code(url).save(drawing, kind="svg", border=0)
    return drawing.getvalue().decode()


def inline_qr_code(url: str, label: str) -> Markup:
    """For a page. It brings its own white margin, which the dark theme would not give it."""
    svg = _code(url).svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None
    )
    return Markup(svg).replace(
        Markup("<svg"), Markup('<svg role="img" aria-label="{}"').format(label), 1
    )


def _code(url: str) -> segno.QRCode:
    try:
        return segno.make_qr(url, error="m")
    except segno.DataOverflowError:
        raise Invalid("This server's address is too long for a QR code.") from None
