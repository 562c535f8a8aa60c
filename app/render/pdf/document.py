"""What typst is given. All text reaches a layout as JSON, so none of it is ever read as markup."""

import json
from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from struct import unpack
from typing import Any, Literal, TypeVar

from app.render.map.palette import ALLIED, AXIS
from app.render.pdf.fonts import unprintable
from app.rules.event import EventSettings
from app.services.core.state import EventState
from app.store.tables import Round, utc_now

Paper = Literal["a4", "letter"]
Data = dict[str, Any]

_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
_T = TypeVar("_T")


@dataclass(frozen=True)
class Heading:
    """What a document is of, if that is no one event."""

    slug: str
    name: str


@dataclass(frozen=True)
class Document:
    layout: str
    """A file in `templates/print`."""
    of: EventState | Heading
    paper: Paper
    title: str
    parts: Sequence[Data]
    """Each is set by itself, in about 200 MB at most, and starts on a new page."""
    round: Round | None = None
    warning: str = ""
    """Printed at the foot of every page."""

    @property
    def heading(self) -> Heading:
        return (
            self.of
            if isinstance(self.of, Heading)
            else Heading(self.of.event.slug, self.of.event.name)
        )

    @property
    def filename(self) -> str:
        round_ = f"-round-{self.round.number}" if self.round else ""
        return f"{self.heading.slug}{round_}-{self.layout}.pdf"

    def inputs(self, logo: str | None = None) -> Iterator[dict[str, str]]:
        """typst's `sys.inputs`, for each part. `logo` is a PNG in base64."""
        settings = EventSettings() if isinstance(self.of, Heading) else self.of.settings
        common = {
            "event": self.heading.name,
            "title": self.title,
            "round": _round_name(self.round) if self.round else None,
            "paper": "us-letter" if self.paper == "letter" else "a4",
            "printed": f"{utc_now().astimezone(settings.zone):%Y-%m-%d %H:%M}",
            "place": settings.place,
            "parts": len(self.parts),
            "colours": {livery.side: livery.colour for livery in (AXIS, ALLIED)},
        }
        for number, part in enumerate(self.parts, 1):
            text = json.dumps(part | common | {"part": number}, ensure_ascii=False)
            text = text.replace("−", "–")  # The typefaces have no minus sign.
            warning = self.warning
            if missing := unprintable(text):
                text = text.translate(dict.fromkeys(map(ord, missing), _REPLACEMENT))
                warning += f" {_REPLACEMENT} stands for a character that Adjutant has no font for."
            yield {"data": text, "warning": warning.strip(), "logo": _as_svg(logo) if logo else ""}


def batches(items: Sequence[_T], size: int) -> list[Sequence[_T]]:
    """At least one, even if it is empty."""
    return [items[start : start + size] for start in range(0, len(items) or 1, size)]


def _as_svg(png: str) -> str:
    """A very wide logo is given less height, so that it leaves room for the words beside it."""
    width, height = unpack(">II", b64decode(png[:32])[16:24])
    size = f'width="{width}" height="{max(height, width // 3)}"'
    picture = f'<image {size} href="data:image/png;base64,{png}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{picture}</svg>'


def _round_name(round_: Round) -> str:
    name = round_.title
    return name if round_.published else f"{name} (draft)"
