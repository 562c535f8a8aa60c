"""What an event stores about its terrain: the club's pieces, and tables that are kept all day."""

from collections.abc import Mapping
from random import Random
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from app.errors import Problem
from app.rules.table.checker.terrain import check_terrain
from app.rules.table.generator import Inventory, Stock, ThemeId
from app.rules.table.generator.plan import allowed_kinds
from app.rules.table.kinds import BLOCKING, KINDS
from app.rules.table.layout import MAX_PIECES, KindId, Layout, Piece, Seats, TableDepth, TableWidth
from app.rules.table.roles import seats_for
from app.rules.terms import SEATS, Seat, other_seat


class ClubTerrain(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "inventory": [{"kind": "hill", "length": 10, "breadth": 8, "count": 32}],
                    "blocking": ["buildings", "forest", "hill", "light_woods"],
                }
            ]
        }
    )

    version: Literal[1] = 1
    inventory: Inventory | None = Field(None, description="Null if any piece can be had.")
    blocking: list[KindId] = Field(
        sorted(BLOCKING), max_length=len(KINDS), description="The kinds that block sight."
    )

    @field_validator("blocking")
    @classmethod
    def _can_cover_any_sector(cls, kinds: list[str]) -> list[str]:
        """T5 must be within reach in a sector that no road comes near."""
        if not allowed_kinds(by_a_road=False, among=kinds):
            raise ValueError("choose a kind that can stand in any sector, such as hills or woods")
        return sorted(set(kinds))

    def line_for(self, stock: Stock) -> Stock | None:
        """The inventory's line for that kind and size."""
        return next((s for s in self.inventory or [] if _piece(s) == _piece(stock)), None)

    def inventory_with(self, stock: Stock) -> list[Stock] | None:
        """The inventory with this as its line for that kind and size. A count of 0 is no line."""
        lines = {_piece(s): s for s in [*(self.inventory or []), stock]}
        return [line for line in lines.values() if line.count] or None


def _piece(stock: Stock) -> tuple[str, float, float | None]:
    return stock.kind, stock.length, stock.breadth


class KeptTable(BaseModel):
    """The terrain of a numbered table. Who laid each piece is decided afresh in every game."""

    version: Literal[1] = 1
    width: TableWidth = 72
    depth: TableDepth = 48
    terrain: list[Piece] = Field(max_length=MAX_PIECES)
    theme: ThemeId | None = Field(None, description="The map's colours.")

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        self._laid(seats_for(1, 1), "a")
        return self

    @property
    def layout(self) -> Layout:
        """As two players would lay it in a meeting engagement, the case that allows least."""
        return self._laid(seats_for(1, 1), "a")

    def layout_for(self, aggression: Mapping[Seat, int], rng: Random) -> Layout:
        """As these two would lay it, with no markers yet. `rng` makes T13's roll-off."""
        seats = seats_for(aggression["a"], aggression["b"])
        return self._laid(seats, seats.defender or rng.choice(SEATS))

    def _laid(self, seats: Seats, first: Seat) -> Layout:
        pieces = sorted(self.terrain, key=lambda piece: KINDS[piece.kind].form != "road")
        terrain = [
            piece.model_copy(update={"by": other_seat(first) if index == 1 else first})
            for index, piece in enumerate(pieces)
        ]
        return Layout(width=self.width, depth=self.depth, seats=seats, terrain=terrain)

    def problems(self, blocking: frozenset[str]) -> list[Problem]:
        return check_terrain(self.layout, blocking)
