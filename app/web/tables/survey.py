"""What the macros in `templates/tables/macros.html` are given."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from app.render.map.tape import default_names
from app.rules.table import BLOCKING, Layout
from app.rules.table.generator import Measures, measure_table
from app.rules.terms import Seat

_EVEN = 0.15
"""The most by which the halves' cover may differ and still be shown as even."""


@dataclass(frozen=True)
class TableSurvey:
    measures: Measures
    names: Mapping[Seat, str]
    layout: Layout
    sight_request: str
    """The body for `POST /tools/table/sight`, less the point. It holds no markers."""

    @property
    def is_even(self) -> bool:
        return self.measures.imbalance <= _EVEN


def survey_table(
    layout: Layout, names: Mapping[Seat, str] | None = None, blocking: Collection[str] = BLOCKING
) -> TableSurvey:
    blockers = [piece for piece in layout.final_terrain if piece.kind in blocking]
    bare = layout.model_copy(update={"terrain": blockers, "edits": [], "markers": []})
    body = json.dumps({"layout": bare.model_dump(mode="json"), "blocking": sorted(blocking)})
    return TableSurvey(measure_table(layout, blocking), default_names(names), layout, body)
