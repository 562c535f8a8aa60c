"""Generate a table, measure one, and trace its sight lines."""

import secrets

import shapely
from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, field_validator

from app.api.examples import example_answer
from app.api.tools.table_check import EXAMPLE_LAYOUT
from app.api.work import Work
from app.errors import Invalid
from app.rules.table import BLOCKING, KINDS, KindId, Layout, Point
from app.rules.table.generator import Measures, TableOrder, measure_table, visible_from
from app.work.tables import queued_table

router = APIRouter(tags=["Tools"])

_MOST_PIECES = 30
"""Twice what the rules can put on a table, roads aside."""


class TableToMeasure(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [{"layout": EXAMPLE_LAYOUT}]})

    layout: Layout
    blocking: list[KindId] = Field(
        sorted(BLOCKING), max_length=len(KINDS), description="The kinds that block sight."
    )

    @field_validator("layout")
    @classmethod
    def _is_not_crowded(cls, layout: Layout) -> Layout:
        if len(layout.final_terrain) > _MOST_PIECES:
            raise ValueError(f"a table of more than {_MOST_PIECES} pieces cannot be measured")
        return layout


class Lookout(TableToMeasure):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"layout": EXAMPLE_LAYOUT, "at": [30, 20]}]}
    )

    at: Point


class Sight(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"outline": [[0, 0], [72, 0], [72, 48], [0, 48]], "share": 1}]
        }
    )

    outline: list[Point] = Field(description="Of the ground that can be seen.")
    share: float = Field(description="Of the whole table, from 0 to 1.")


@router.post(
    "/tools/table",
    summary="Generate a table",
    responses=example_answer(EXAMPLE_LAYOUT),
)
async def generate_table(work: Work, order: TableOrder) -> Layout:
    """A legal, fair table for two Aggressions, with roads, terrain, edges and markers."""
    return await queued_table(
        work, order, secrets.randbits(32) if order.seed is None else order.seed
    )


@router.post("/tools/table/measures", summary="Measure a table")
def get_measures(table: TableToMeasure) -> Measures:
    """Cover in each half, open sight lines, the longest fire lane and distances to markers."""
    return measure_table(table.layout, table.blocking)


@router.post("/tools/table/sight", summary="Find what can be seen from a point")
def trace_sight(lookout: Lookout) -> Sight:
    """The table is taken to be flat. A piece does not blind a stand that is in it."""
    layout, (x, y) = lookout.layout, lookout.at
    if not (0 <= x <= layout.width and 0 <= y <= layout.depth):
        raise Invalid(f"The point {x:g}, {y:g} is not on the table.", field="at")
    outline = visible_from(layout, lookout.at, lookout.blocking)
    share = shapely.Polygon(outline).area / (layout.width * layout.depth)
    return Sight(outline=outline, share=round(share, 3))
