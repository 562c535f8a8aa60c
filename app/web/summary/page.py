"""What the macros in `templates/summary/` are given."""

from dataclasses import dataclass, replace
from functools import lru_cache

from markupsafe import Markup

from app.render.map import render_map
from app.rules.table import Layout
from app.rules.terms import SEATS, Seat
from app.services.core.apart import Apart, here
from app.services.games.briefings import briefing_of
from app.services.games.summaries import Summary
from app.web.kit.live import Live


@dataclass(frozen=True)
class SummaryPage:
    facts: Summary
    link: str | None
    """The address to share, which is never a private link. None if the public has no such page."""
    apart: Apart = here

    @property
    def map(self) -> Markup | None:
        """With who holds each marker, and the values once the result is final."""
        briefing = briefing_of(self.facts.game)
        if briefing is None or not briefing.layout.terrain:
            return None
        return self.apart(
            _map,
            briefing.layout.model_dump_json(),
            (briefing.names["a"], briefing.names["b"]),
            briefing.edges_chosen,
            briefing.theme,
            briefing.axis,
            tuple(self.facts.holders.items()),
        )

    def followed_by(self, live: Live) -> Live:
        if (battle := self.facts.battle) is None:
            return live
        return replace(live, battle=battle.game.game.id, marked=battle.revision)


# Every spectator fetches the page after each mark, and few marks change the map.
@lru_cache(maxsize=128)
def _map(
    layout_json: str,
    seat_names: tuple[str, str],
    zones: bool,
    theme: str | None,
    axis: Seat,
    holders: tuple[tuple[str, tuple[Seat, ...]], ...],
) -> Markup:
    layout = Layout.model_validate_json(layout_json)
    names = dict(zip(SEATS, seat_names, strict=True))
    svg = render_map(
        layout, names, legend=False, zones=zones, theme=theme, axis=axis, holders=dict(holders)
    )
    return Markup(svg)
