"""What two players need to know before their game, worked out for their battalions (S4–S8, X)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.rules.army import Battalion, Company
from app.rules.table.layout import AttackerForward, Layout
from app.rules.table.setup.state import Step, steps_for
from app.rules.table.setup.steps import MARKER_STEPS, TEXTS, forward_words, owner
from app.rules.terms import QUALITIES, SEATS, Quality, Seat

_SIZES = (
    "Pieces measure 6″ to 12″ each way, walls and hedges up to 24″ by 1″. "
    "Buildings stand within 6″ of a road."
)


@dataclass(frozen=True)
class Note:
    rule: str
    title: str
    text: str
    who: str = ""


DEFENDER = Note(
    "S5",
    "Defender",
    "Deploys within 24″ of his edge. He has two hidden-unit markers, and can conceal a single "
    "company under one of them.",
)
ATTACKER = Note(
    "S6",
    "Attacker",
    "Enters by his own edge on turn 1, and may hold companies back for later turns.",
)
IN_EVERY_GAME = (
    Note("X2", "Cautious Advance", "It ends 2″ short of the enemy, not at half the distance."),
    Note(
        "X3",
        "Pinned stands",
        "A stand is stationary from the moment it is pinned, so fire at it is not halved. "
        "Its own fire waits for the Close Fire Phase, and is then at full effect.",
    ),
)


@dataclass(frozen=True)
class Movers:
    """The companies of one troop quality, which move together in X1's order."""

    quality: Quality
    companies: dict[Seat, list[Company]]

    @property
    def roll_off(self) -> bool:
        return all(self.companies.values())


@dataclass(frozen=True)
class Briefing:
    title: str
    steps: list[Note]
    """The order of set-up. On the tabletop it is the checklist."""
    deployment: list[Note]
    movement: list[Movers]
    special_rules: list[Note]


def brief(
    layout: Layout,
    battalions: Mapping[Seat, Battalion],
    names: Mapping[Seat, str],
    *,
    first: Seat | None,
    kept: bool,
    counters: bool,
    attacker_forward: AttackerForward,
) -> Briefing:
    """`first` is who starts a meeting engagement; None if the players roll off themselves."""
    first = layout.seats.defender or first
    steps = [
        _step(step, layout, names, first, attacker_forward)
        for step in steps_for("players", kept=kept, meeting=layout.meeting)[:-1]
    ]
    if first is None:
        text = "Each rolls a die, again on a tie. The winner starts; the loser chooses his edge."
        steps.insert(0, Note("T13", "Roll-off", text, "Both"))
    if counters:
        text = "Use counters numbered 1, 2 and 3, face down. Their values go on the score sheet."
        steps.append(Note("M1", "Marker values", text, "Both"))
    return Briefing(
        title="Meeting engagement" if layout.meeting else "Attack and defence",
        steps=steps,
        deployment=_deployment(layout, names),
        movement=order_of_movement(battalions),
        special_rules=_special_rules(battalions, names),
    )


def _step(
    step: Step,
    layout: Layout,
    names: Mapping[Seat, str],
    first: Seat | None,
    attacker_forward: AttackerForward,
) -> Note:
    text = TEXTS[step]
    seat = owner(step, first or "a", meeting=layout.meeting)
    if seat is None:
        who = "Whoever did not pass" if step == "last_piece" else "Both"
    elif first is None:
        who = "Winner of the roll-off" if seat == "a" else "Loser of the roll-off"
    else:
        who = names[seat]
    sentences = [text.instruction]
    if step in ("terrain", "pieces"):
        sentences.append(_SIZES)
    if step in MARKER_STEPS:
        sentences.append(forward_words(layout.seats[seat or "a"], attacker_forward))
    return Note(text.rule, text.title, " ".join(sentences), who)


def _deployment(layout: Layout, names: Mapping[Seat, str]) -> list[Note]:
    return [
        replace(DEFENDER if seat == layout.seats.defender else ATTACKER, who=names[seat])
        for seat in sorted(SEATS, key=lambda seat: seat != layout.seats.defender)
    ]


def order_of_movement(battalions: Mapping[Seat, Battalion]) -> list[Movers]:
    groups = [
        Movers(
            quality,
            {s: [c for c in battalions[s].companies if c.quality == quality] for s in SEATS},
        )
        for quality in QUALITIES
    ]
    return [group for group in groups if any(group.companies.values())]


def _special_rules(battalions: Mapping[Seat, Battalion], names: Mapping[Seat, str]) -> list[Note]:
    supplied = [names[seat] for seat in SEATS if battalions[seat].special_ammo]
    ammunition = (
        f"Weapons of {' and '.join(supplied)} that have special ammunition carry three rounds free."
        if supplied
        else "Neither battalion gets free special ammunition."
    )
    return [
        *IN_EVERY_GAME,
        Note(
            "X4",
            "Free ammunition",
            f"{ammunition} Every weapon that can fire smoke carries three rounds free.",
        ),
    ]
