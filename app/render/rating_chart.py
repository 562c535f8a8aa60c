"""A person's rating over time, in the band of its interval. The stylesheet colours it."""

from collections.abc import Sequence
from datetime import date

from markupsafe import Markup

from app.rules.club.ratings import Rating

_LEFT, _RIGHT, _TOP, _FOOT = 44, 348, 10, 150


def rating_chart(history: Sequence[tuple[date, Rating]]) -> Markup:
    """It needs two days or more."""
    first, last = history[0][0], history[-1][0]
    low = int(min(own.rating - own.margin for _, own in history)) // 100 * 100
    high = int(max(own.rating + own.margin for _, own in history)) // 100 * 100 + 100

    def height(rating: float) -> float:
        return _FOOT - (_FOOT - _TOP) * (rating - low) / (high - low)

    def line(margins: int) -> list[str]:
        return [
            f"{_LEFT + (_RIGHT - _LEFT) * (day - first) / (last - first):.1f},"
            f"{height(own.rating + margins * own.margin):.1f}"
            for day, own in history
        ]

    grid = Markup().join(
        Markup('<path d="M{0} {2:.1f}H{1}"/><text x="38" y="{2:.1f}" dy="4">{3}</text>').format(
            _LEFT, _RIGHT, height(rating), rating
        )
        for rating in range(low, high + 1, 100 if high - low <= 600 else 200)
    )
    return Markup(
        '<svg class="rating-chart" viewBox="0 0 360 172" role="img" '
        'aria-label="From {start:.0f} in {first:%B %Y} to {end:.0f} in {last:%B %Y}">'
        '<g class="scale">{grid}</g>'
        '<polygon points="{band}"/><polyline points="{middle}"/>'
        '<text x="{left}" y="168">{first:%b %Y}</text>'
        '<text x="{right}" y="168" text-anchor="end">{last:%b %Y}</text></svg>'
    ).format(
        start=history[0][1].rating,
        end=history[-1][1].rating,
        first=first,
        last=last,
        grid=grid,
        band=" ".join(line(1) + line(-1)[::-1]),
        middle=" ".join(line(0)),
        left=_LEFT,
        right=_RIGHT,
    )
