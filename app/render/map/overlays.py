"""What is drawn over the ground in table inches: grid, sectors, zones, rings and sight."""

from app.render.map.palette import INK, Holders, Liveries, Livery
from app.render.map.svg import fill, line, ring, stroke, tag
from app.rules.table import Layout, Point
from app.rules.terms import SEATS

DEPLOYMENT = 24
"""S5."""
OCCUPIED, CONTESTED = 2, 10
"""V1 and V2."""


def table_edge(layout: Layout) -> str:
    return ring([(0, 0), (layout.width, 0), (layout.width, layout.depth), (0, layout.depth)])


def grid(layout: Layout, every: int, opacity: float) -> str:
    columns = (f"M{x} 0V{layout.depth:g}" for x in range(every, int(layout.width) + 1, every))
    rows = (f"M0 {y}H{layout.width:g}" for y in range(every, int(layout.depth) + 1, every))
    return stroke("".join([*columns, *rows]), "#4c5230", 0.06, stroke_opacity=opacity)


def sector_lines(layout: Layout) -> str:
    x, y = layout.width / 2, layout.depth / 2
    data = line([(x, 0), (x, layout.depth)]) + line([(0, y), (layout.width, y)])
    return stroke(data, INK, 0.12, stroke_opacity=0.6, stroke_dasharray="1.6 0.5 0.2 0.5")


def zones(layout: Layout, liveries: Liveries) -> str:
    """The Defender's deployment zone (S5), and arrows where an Attacker enters (S6)."""
    parts = []
    for seat in SEATS:
        south, livery = layout.seats[seat].edge == "south", liveries[seat]
        edge, inward = (0, 1) if south else (layout.depth, -1)
        if layout.seats[seat].role == "defender":
            parts.append(front_line((0, edge + inward * DEPLOYMENT), layout.width, inward, livery))
        else:
            gates = ((layout.width * (index + 0.5) / 6, edge) for index in range(6))
            parts += [entry_arrow(gate, inward, livery) for gate in gates]
    return tag("g", *parts, data_zones="")


def front_line(start: Point, length: float, inward: int, livery: Livery) -> str:
    """A line with its teeth toward the enemy, and a band of colour on the Defender's side."""
    (x, y), colour = start, livery.colour
    teeth = "".join(
        ring([(x + inch - 0.45, y), (x + inch, y + inward * 0.7), (x + inch + 0.45, y)])
        for inch in range(1, int(length), 2)
    )
    behind = y - inward * 0.6
    return (
        stroke(line([(x, behind), (x + length, behind)]), colour, 1.2, stroke_opacity=0.16)
        + stroke(line([start, (x + length, y)]), colour, 0.18)
        + fill(teeth, colour, fill_opacity=0.85)
    )


def entry_arrow(at: Point, inward: int, livery: Livery) -> str:
    shape = [(-0.5, 0), (-0.5, 0.8), (-1.2, 0.8), (0, 2), (1.2, 0.8), (0.5, 0.8), (0.5, 0)]
    arrow = ring((at[0] + x, at[1] + y * inward) for x, y in shape)
    return fill(arrow, livery.colour, fill_opacity=0.75)


def rings(layout: Layout, liveries: Liveries) -> str:
    return "".join(
        inner_ring(marker.at, OCCUPIED, liveries[marker.owner])
        + outer_ring(marker.at, CONTESTED, liveries[marker.owner])
        for marker in layout.markers
        if marker.at
    )


def held_ground(layout: Layout, liveries: Liveries, holders: Holders) -> str:
    """Tints the outer ring of each marker that one side alone holds."""
    discs = []
    for marker in layout.markers:
        if marker.at and len(seats := holders.get(marker.id, ())) == 1:
            livery = liveries[seats[0]]
            tint = {"fill": livery.colour, "fill_opacity": "0.25", "stroke_width": "0"}
            discs.append(_circle(marker.at, CONTESTED, livery, **tint))
    return "".join(discs)


def inner_ring(at: Point, radius: float, livery: Livery) -> str:
    return _circle(at, radius, livery, fill="#fff", fill_opacity=0.55, stroke_width=0.14)


def outer_ring(at: Point, radius: float, livery: Livery) -> str:
    return _circle(
        at,
        radius,
        livery,
        fill="none",
        stroke_width=0.16,
        stroke_opacity=0.8,
        stroke_dasharray=livery.dashes,
    )


def dead_ground(layout: Layout, eye: Point, seen: list[Point]) -> str:
    """Shade whatever cannot be seen from `eye`."""
    shade = fill(table_edge(layout) + ring(seen), "#151a26", fill_opacity=0.5, fill_rule="evenodd")
    spot = tag("circle", cx=eye[0], cy=eye[1], r=0.7, fill="#ffd21f", stroke=INK, stroke_width=0.2)
    return tag("g", shade, spot, data_sight="")


def _circle(at: Point, radius: float, livery: Livery, **attributes: str | float) -> str:
    return tag("circle", cx=at[0], cy=at[1], r=radius, stroke=livery.colour, **attributes)
