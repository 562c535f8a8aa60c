"""Single moves on a table that players are setting up, for the editor and "finish my step".

Each returns something to add to the layout, and leaves turn order and T6 to the caller.
"""

from collections.abc import Collection
from itertools import chain
from random import Random

from app.rules.table.generator.geometry import QUARTER_TURN
from app.rules.table.generator.ground import Ground
from app.rules.table.generator.markers import landmarks, next_marker
from app.rules.table.generator.placing import place
from app.rules.table.generator.plan import allowed_kinds, any_size, has_road
from app.rules.table.generator.routes import meander, streams, through_road
from app.rules.table.generator.tables import better_edge
from app.rules.table.generator.themes import theme_for
from app.rules.table.kinds import BLOCKING, KINDS
from app.rules.table.layout import Edge, Layout, Marker, Piece
from app.rules.table.sectors import Sector
from app.rules.table.values import MARKERS_EACH
from app.rules.terms import Seat


def suggest_road(layout: Layout, seat: Seat, rng: Random) -> Piece:
    """A road from edge to edge, which crosses the last one laid."""
    ground = Ground.of(layout)
    heading = QUARTER_TURN
    if roads := ground.of_form("road"):
        (x0, y0), (x1, y1) = roads[-1].points[0], roads[-1].points[-1]
        heading = 0 if abs(y1 - y0) / layout.depth > abs(x1 - x0) / layout.width else QUARTER_TURN
    via = (layout.width * rng.uniform(0.3, 0.7), layout.depth * rng.uniform(0.3, 0.7))
    return through_road(ground, via, heading, 0.8, rng).piece(layout.new_piece_id(), seat)


def suggest_piece(
    layout: Layout,
    seat: Seat,
    sector: Sector,
    rng: Random,
    *,
    kind: str | None = None,
    among: Collection[str] = KINDS,
    theme: str | None = None,
) -> Piece | None:
    """A piece at a natural site in the sector: of `kind`, or of one `among` those given.

    None if there is no legal place for it, as for buildings in a sector far from any road.
    """
    ground = Ground.of(layout)
    if kind and KINDS[kind].form == "road":
        return suggest_road(layout, seat, rng)
    if kind and KINDS[kind].form == "stream":
        courses = chain(streams(ground, rng), (meander(ground, rng) for _ in range(60)))
        stream = next((each for each in courses if ground.sector_at(each.centre) == sector), None)
        return stream.piece(layout.new_piece_id(), seat) if stream else None
    allowed = allowed_kinds(has_road(ground, sector), among)
    scenes = theme_for(rng.getrandbits(32), theme).scenes
    native = [each for scene in scenes for each in scene if each in allowed]
    choices = [kind] * 3 if kind else rng.sample(native, min(len(native), 3)) + allowed
    for choice in choices:
        if feature := place(
            any_size(choice, "medium", ground, rng), sector, ground, rng, insist=True
        ):
            return feature.piece(layout.new_piece_id(), seat)
    return None


def suggest_edge(layout: Layout, blocking: Collection[str] = BLOCKING) -> Edge:
    return better_edge(Ground.of(layout), blocking)


def suggest_markers(layout: Layout, seat: Seat, rng: Random) -> list[Marker]:
    """The markers that the seat has still to place, without values, the forward ones first."""
    sites = landmarks(Ground.of(layout))
    placed = len(layout.markers)
    for _ in range(MARKERS_EACH - sum(marker.owner == seat for marker in layout.markers)):
        markers = [*layout.markers, next_marker(layout, seat, sites, rng)]
        layout = layout.model_copy(update={"markers": markers})
    return layout.markers[placed:]
