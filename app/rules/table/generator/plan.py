"""Choosing what goes in each sector, before anything is placed."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

import shapely

from app.errors import Invalid, Problem
from app.rules.table.generator.ground import Ground
from app.rules.table.generator.inventory import Box, Item
from app.rules.table.generator.shapes import LONGEST, LONGEST_BARRIER, PARCELS, SHORTEST
from app.rules.table.generator.themes import Density, Theme
from app.rules.table.kinds import KINDS
from app.rules.table.sectors import SECTORS, Sector, sector_bounds

MOST_IN_A_SECTOR = 3
"""T6."""

_PIECES: dict[Density, tuple[int, ...]] = {
    "sparse": (2, 2, 2, 1),
    "medium": (3, 3, 3, 2),
    "dense": (3, 3, 3, 3),
}
_LARGE_TABLE = 96 * 54
_PIECES_ON_A_LARGE_TABLE: dict[Density, tuple[int, ...]] = {
    "sparse": (3, 3, 2, 2),
    "medium": (3, 3, 3, 3),
    "dense": (3, 3, 3, 3),
}
_SHORTEST_LENGTH: dict[Density, float] = {"sparse": 8.5, "medium": 9.5, "dense": 11}
_BARRIER_WIDTH = {"wall": 0.5}

Plan = dict[Sector, list[Item]]
"""Each sector's pieces. The first blocks sight (T5)."""


@dataclass(frozen=True)
class Recipe:
    """What a table is made from."""

    theme: Theme
    density: Density
    blocking: Collection[str]
    box: Box | None = None
    """None when any piece can be had."""


@dataclass(frozen=True)
class Survey:
    """What the roads and the stream mean for each sector."""

    village: Sector | None
    with_road: list[Sector]
    room: dict[Sector, int]

    @classmethod
    def of(cls, ground: Ground) -> "Survey":
        junctions = ground.crossings("road")
        return cls(
            ground.sector_at(junctions[0]) if junctions else None,
            [sector for sector in SECTORS if has_road(ground, sector)],
            {sector: MOST_IN_A_SECTOR - len(ground.in_sector(sector)) for sector in SECTORS},
        )


def has_road(ground: Ground, sector: Sector) -> bool:
    """Whether buildings could stand in the sector (T9)."""
    roads = [road.shape for road in ground.of_form("road")]
    area = shapely.box(*sector_bounds(sector, ground.width, ground.depth))
    return bool(shapely.dwithin(roads, area, 2).any())


def draw_plan(ground: Ground, survey: Survey, recipe: Recipe, rng: Random) -> Plan | None:
    """None if the box has no sight-blocker that suits one of the sectors."""
    counts = _PIECES[recipe.density]
    if ground.width * ground.depth >= _LARGE_TABLE:
        counts = _PIECES_ON_A_LARGE_TABLE[recipe.density]
    order = sorted(rng.sample(SECTORS, len(SECTORS)), key=lambda sector: sector != survey.village)
    scenes = rng.sample(recipe.theme.scenes * len(SECTORS), len(SECTORS))
    wishes = {}
    for sector, count, scene in zip(order, counts, scenes, strict=True):
        wish = rng.choice(recipe.theme.villages) if sector == survey.village else scene
        wishes[sector] = wish[: min(count, survey.room[sector])]

    left = list(recipe.box.items) if recipe.box else None
    plan: Plan = {sector: [] for sector in order}
    # A sector with no road has the least choice, so it takes its sight-blocker first.
    for sector in sorted(order, key=lambda sector: sector in survey.with_road):
        allowed = allowed_kinds(sector in survey.with_road, recipe.blocking)
        if not (item := take(wishes[sector][0], allowed, left, ground, recipe, rng)):
            return None
        plan[sector].append(item)
    for slot in range(1, MOST_IN_A_SECTOR):
        for sector in order:
            if slot < len(wishes[sector]):
                allowed = allowed_kinds(sector in survey.with_road, KINDS)
                if item := take(wishes[sector][slot], allowed, left, ground, recipe, rng):
                    plan[sector].append(item)
    return plan


def allowed_kinds(by_a_road: bool, among: Collection[str]) -> list[str]:
    return [
        kind.id
        for kind in KINDS.values()
        if kind.id in among and not kind.is_route and (by_a_road or not kind.needs_road)
    ]


def require_a_blocker(blocking: Collection[str]) -> None:
    if not allowed_kinds(True, blocking):
        message = "Every sector needs a piece that blocks sight, but no kind of piece does."
        raise Invalid(message, [Problem("T5", message)], field="blocking")


def take(
    wish: str,
    allowed: list[str],
    left: list[Item] | None,
    ground: Ground,
    recipe: Recipe,
    rng: Random,
) -> Item | None:
    """The kind wished for or else another that is allowed, taken out of `left` if there is one."""
    if left is None:
        if not allowed:
            return None
        if wish not in allowed:
            native = [kind for scene in recipe.theme.scenes for kind in scene if kind in allowed]
            wish = rng.choice(native or allowed)
        return any_size(wish, recipe.density, ground, rng)
    suitable = [item for item in left if item.kind in allowed]
    if not suitable:
        return None
    item = rng.choice([item for item in suitable if item.kind == wish] or suitable)
    left.remove(item)
    return item


def any_size(kind: str, density: Density, ground: Ground, rng: Random) -> Item:
    """A piece of a size that suits the table: smaller on a small one."""
    roominess = min(max((ground.width * ground.depth / (72 * 48)) ** 0.4, 0.85), 1.2)
    if KINDS[kind].form == "barrier":
        return Item(kind, rng.uniform(19, LONGEST_BARRIER), _BARRIER_WIDTH.get(kind, 0.8))
    if kind == "buildings":
        # Roads take up much of a village, so it is given all the room that the rules allow.
        density, roominess = "dense", max(roominess, 0.92)
    length = min(rng.uniform(_SHORTEST_LENGTH[density], LONGEST + 0.5) * roominess, LONGEST)
    breadth = length * min(rng.uniform(0.68, 0.94) * max(roominess, 1), 0.95)
    return Item(kind, length, max(breadth, SHORTEST + 0.2))


def smaller(item: Item) -> Item:
    """For a second try where there was no room."""
    if KINDS[item.kind].form == "barrier":
        return Item(item.kind, item.length * 0.6, item.breadth)
    return Item(item.kind, max(item.length * 0.75, SHORTEST + 1), SHORTEST + 0.2)


def planned_imbalance(plan: Plan, blocking: Collection[str]) -> float:
    """A guess at how unequal the halves' cover will be, from 0 to 1."""
    south, north = (
        sum(
            item.length * item.breadth * (0.95 if item.kind in PARCELS else 0.7)
            for sector in half
            for item in plan[sector]
            if item.kind in blocking
        )
        for half in (SECTORS[:2], SECTORS[2:])
    )
    return abs(south - north) / max(south, north)
