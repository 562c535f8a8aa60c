"""The order of set-up: S4, or T13 and M8 in a meeting engagement."""

from dataclasses import dataclass

from app.rules.table.checker.markers import forward_range
from app.rules.table.layout import AttackerForward, Layout, SeatSetup
from app.rules.table.setup.state import Position, Setup, Step, steps_for
from app.rules.terms import Seat, other_seat

ROAD_STEPS: tuple[Step, ...] = ("first_road", "second_road")
MARKER_STEPS: tuple[Step, ...] = ("defender_markers", "attacker_markers", "markers")
TERRAIN_STEPS = (*ROAD_STEPS, "terrain", "changes", "pieces", "last_piece", "draw")
CHOICES: tuple[Step, ...] = ("changes", "edge", *MARKER_STEPS)
"""What the players can take back on a table that Adjutant made."""


@dataclass(frozen=True)
class StepText:
    title: str
    rule: str
    instruction: str


_ONE_ROAD = "It may turn once, by up to 90°, and is at most 2″ wide."
_MARKERS = "at least 6″ from every edge and at most two in a sector."

TEXTS: dict[Step, StepText] = {
    "first_road": StepText(
        "First road", "T1", f"Lay a road from one edge to the opposite edge. {_ONE_ROAD}"
    ),
    "second_road": StepText(
        "Second road",
        "T2",
        f"Lay a road across the table, or from the first road to any edge. {_ONE_ROAD}",
    ),
    "terrain": StepText(
        "Defender's terrain",
        "T5",
        "Put one to three pieces in every sector, at least one of them blocking sight. "
        "More roads are allowed.",
    ),
    "changes": StepText(
        "Attacker's changes",
        "T10",
        "Make up to two changes, each adding, moving or removing a piece. Roads stay.",
    ),
    "pieces": StepText(
        "Terrain in turn",
        "T13",
        "Place one piece at a time, up to three in a sector. "
        "Once every sector has a sight-blocker, either player may pass.",
    ),
    "last_piece": StepText(
        "Last piece", "T13", "After a pass, the other player may place one last piece."
    ),
    "edge": StepText("Choice of edge", "S4", "Choose a long edge. The enemy gets the other."),
    "defender_markers": StepText("Defender's markers", "M2", f"Place three markers, {_MARKERS}"),
    "attacker_markers": StepText(
        "Attacker's markers", "M3", f"Place three markers, {_MARKERS} One may lie off the table."
    ),
    "markers": StepText(
        "Markers in turn",
        "M8",
        f"Place one marker at a time, three each, {_MARKERS} One each may lie off the table.",
    ),
    "draw": StepText(
        "Draw the table",
        "T6",
        "Draw two roads, then one to three pieces in every sector, one of them blocking sight.",
    ),
    "done": StepText("Ready to play", "S5", "The table is set."),
}


def forward_words(seat: SeatSetup, attacker_forward: AttackerForward) -> str:
    fewest, most = forward_range(seat, attacker_forward)
    if most == 0:
        return "None goes forward: all stay in their owner's half."
    number = f"Exactly {most}" if fewest == most else f"Up to {most}"
    return f"{number} {'goes' if most == 1 else 'go'} forward, within 24″ of the enemy's edge."


def steps_of(setup: Setup) -> list[Step]:
    return steps_for(setup.origin, kept=setup.kept, meeting=setup.position.layout.meeting)


def opener(step: Step, first: Seat, *, meeting: bool) -> Seat | None:
    """Who has the first turn of a step."""
    if step == "done":
        return None
    second = step in ("second_road", "changes", "attacker_markers") or (step == "edge" and meeting)
    return other_seat(first) if second else first


def owner(step: Step, first: Seat, *, meeting: bool) -> Seat | None:
    """Whose step it is; None if both take part."""
    if step in ("pieces", "last_piece", "markers"):
        return None
    return opener(step, first, meeting=meeting)


def enter(setup: Setup, step: Step, layout: Layout) -> Position:
    return Position(
        layout=layout, step=step, turn=opener(step, setup.first, meeting=layout.meeting)
    )


def advance(setup: Setup, layout: Layout) -> Position:
    """The start of the next step."""
    steps = steps_of(setup)
    return enter(setup, steps[steps.index(setup.position.step) + 1], layout)
