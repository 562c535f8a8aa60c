"""The outlines that the editor stretches and turns to make a piece."""

import math

from app.rules.table.generator.shapes import PARCELS
from app.rules.table.layout import Point

_SQUARE: list[Point] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
_CORNERS = 36


def stencil(kind: str) -> list[Point]:
    """An outline in the unit square about the origin.

    A natural one is a wavy, rounded square, trimmed flat where it meets the square's sides. The
    square is then its smallest rectangle, so a piece measures by T7 what it was stretched to.
    """
    if kind in PARCELS:
        return _SQUARE
    phase = sum(kind.encode())
    outline = []
    for corner in range(_CORNERS):
        angle = math.tau * corner / _CORNERS
        x, y = math.cos(angle), math.sin(angle)
        wave = 0.05 * math.sin(3 * angle + phase) + 0.03 * math.sin(7 * angle + phase)
        reach = 0.515 * (1 + wave * abs(math.sin(2 * angle))) / math.cbrt(abs(x**3) + abs(y**3))
        outline.append((_trim(reach * x), _trim(reach * y)))
    return outline


def _trim(offset: float) -> float:
    return round(max(-0.5, min(0.5, offset)), 4)
