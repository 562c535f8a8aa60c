"""A table as it is stored and sent: seats, terrain, the Attacker's changes and markers.

The models refuse what is not a table at all (a self-crossing outline, an unknown id). Whether a
table keeps the rules is for the checker to say.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Annotated, Literal, Self

import shapely
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from app.rules.table.kinds import KINDS
from app.rules.terms import Seat

MAX_POINTS = 200
MAX_PIECES = 100
MIN_SIDE, MAX_WIDTH, MAX_DEPTH = 48, 144, 72
TOO_DEEP = "The table's width must be at least its depth."

Role = Literal["attacker", "defender"]
Edge = Literal["south", "north"]
AttackerForward = Literal["up_to", "exactly"]


def _known_kind(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"'{kind}' is not a kind of terrain; choose from {', '.join(KINDS)}")
    return kind


def _absent(value: object) -> bool:
    return value is None


Coordinate = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False)]
Point = tuple[Coordinate, Coordinate]
Id = Annotated[str, Field(min_length=1, max_length=40, pattern=r"^[^\x00-\x1f]+$")]
KindId = Annotated[
    str,
    Field(max_length=40, json_schema_extra={"enum": list(KINDS)}),
    AfterValidator(_known_kind),
]
Aggression = Annotated[int, Field(ge=0, le=3)]
TableWidth = Annotated[float, Field(ge=MIN_SIDE, le=MAX_WIDTH, allow_inf_nan=False)]
TableDepth = Annotated[float, Field(ge=MIN_SIDE, le=MAX_DEPTH, allow_inf_nan=False)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class SeatSetup(_Frozen):
    role: Role
    aggression: Aggression
    edge: Edge


class Seats(_Frozen):
    a: SeatSetup
    b: SeatSetup

    def __getitem__(self, seat: Seat) -> SeatSetup:
        return self.a if seat == "a" else self.b

    @property
    def defender(self) -> Seat | None:
        """None in a meeting engagement."""
        if self.a.role == "defender":
            return "a"
        return "b" if self.b.role == "defender" else None


@lru_cache(maxsize=128)
def _shape(points: tuple[Point, ...], *, closed: bool) -> shapely.LineString | shapely.Polygon:
    """Kept, because checking or drawing one table asks for each piece's shape many times."""
    make = shapely.polygons if closed else shapely.linestrings
    return make(points)


class Piece(_Frozen):
    """Roads, streams, walls and hedges have a path and a width; other pieces an outline."""

    id: Id
    kind: KindId
    by: Seat
    path: list[Point] | None = Field(None, min_length=2, max_length=MAX_POINTS, exclude_if=_absent)
    width: float | None = Field(None, gt=0, le=100, allow_inf_nan=False, exclude_if=_absent)
    outline: list[Point] | None = Field(
        None, min_length=3, max_length=MAX_POINTS, exclude_if=_absent
    )

    @property
    def points(self) -> list[Point]:
        return self.path or self.outline or []

    @property
    def shape(self) -> shapely.LineString | shapely.Polygon:
        """The centre line or the outline."""
        return _shape(tuple(self.points), closed=not self.path)

    @model_validator(mode="after")
    def _is_a_shape(self) -> Self:
        name = f"{KINDS[self.kind].name} '{self.id}'"
        if KINDS[self.kind].has_path:
            if self.path is None or self.width is None or self.outline is not None:
                raise ValueError(f"{name} needs a path and a width, and no outline")
            line = self.shape
            if line.length < 0.01:
                raise ValueError(f"{name} has no length")
            if not line.is_simple:
                raise ValueError(f"{name} crosses itself")
        else:
            if self.outline is None or self.path is not None or self.width is not None:
                raise ValueError(f"{name} needs an outline, and no path or width")
            if len(set(self.outline)) < 3 or not (area := self.shape).is_valid or area.area < 1e-4:
                raise ValueError(f"{name} has an outline that crosses itself or encloses nothing")
        return self


class Edit(_Frozen):
    """One of the Attacker's changes (T10). A moved piece keeps its id."""

    op: Literal["add", "move", "remove"]
    id: Id | None = Field(None, exclude_if=_absent)
    piece: Piece | None = Field(None, exclude_if=_absent)

    @property
    def target(self) -> str:
        """The id of the piece that is added, moved or removed."""
        return self.piece.id if self.piece else self.id or ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.op == "remove" and (self.id is None or self.piece is not None):
            raise ValueError("'remove' needs the id of a piece, and no piece")
        if self.op != "remove" and self.piece is None:
            raise ValueError(f"'{self.op}' needs a piece")
        if self.id not in (None, self.target):
            raise ValueError("a moved piece keeps its id")
        return self


class Marker(_Frozen):
    id: Id
    owner: Seat
    at: Point | None = Field(description="Null for a marker off the table (M7).")
    value: int | None = Field(None, ge=0, le=999, description="Null if the reader may not know.")


class Layout(_Frozen):
    width: TableWidth = 72
    depth: TableDepth = 48
    seats: Seats
    terrain: list[Piece] = Field(
        max_length=MAX_PIECES, description="In the order placed, before the Attacker's edits."
    )
    edits: list[Edit] = Field(default_factory=list, max_length=20)
    markers: list[Marker] = Field(default_factory=list, max_length=20)

    @property
    def meeting(self) -> bool:
        return self.seats.defender is None

    @property
    def final_terrain(self) -> list[Piece]:
        """What stands on the table once the Attacker has made his changes."""
        return apply_edits(self.terrain, self.edits)

    def new_piece_id(self) -> str:
        taken = {piece.id for piece in self.terrain} | {edit.target for edit in self.edits}
        return next(f"t{number}" for number in count(1) if f"t{number}" not in taken)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.width < self.depth:
            raise ValueError(TOO_DEEP)
        _require_unique("pieces", (piece.id for piece in self.terrain))
        _require_unique("markers", (marker.id for marker in self.markers))
        apply_edits(self.terrain, self.edits)
        return self


def _require_unique(what: str, ids: Iterable[str]) -> None:
    for repeated, times in Counter(ids).items():
        if times > 1:
            raise ValueError(f"{times} {what} have the id '{repeated}'")


def apply_edits(terrain: Iterable[Piece], edits: Iterable[Edit]) -> list[Piece]:
    """The terrain after the edits: a moved piece keeps its place in the order."""
    pieces = {piece.id: piece for piece in terrain}
    for edit in edits:
        if edit.op == "add" and edit.target in pieces:
            raise ValueError(f"an added piece needs a new id, and '{edit.target}' is taken")
        if edit.op != "add" and edit.target not in pieces:
            raise ValueError(f"there is no piece '{edit.target}' to {edit.op}")
        if edit.piece is None:
            del pieces[edit.target]
        else:
            pieces[edit.target] = edit.piece
    return list(pieces.values())
