"""Fire and its effects: sections 5.15, 5.47, 7.18, 7.22, 8.521 and the French guns."""

from typing import Literal

from pydantic import Field

from app.aids.calculators.base import Answer, Inches, Modifier, Question, add_up
from app.rules.terms import Quality
from app.rules.words import counted, inches

Counter = Literal["green", "yellow", "red"]

_COUNTERS: dict[Quality, list[Counter]] = {
    "green": [],
    "trained": ["red"],
    "regular": ["red"],
    "experienced": ["yellow", "red"],
    "veteran": ["yellow", "red"],
    "elite": ["green", "yellow", "red"],
}


class CloseFire(Question):
    distance: Inches = Field(title="Inches to the target")
    indirect: bool = Field(False, title="It is indirect fire")
    firer_assaulting: bool = Field(False, title="The firer is attempting a close assault")
    target_assaulting: bool = Field(False, title="The target is attempting a close assault")


class CloseFireAnswer(Answer):
    may_fire: bool
    in_assault_range: bool


def close_fire(question: CloseFire) -> CloseFireAnswer:
    near = question.distance <= 10
    bars = [
        reason
        for reason, applies in (
            (f"At {inches(question.distance)} it is beyond 10″, and cannot assault.", not near),
            ("Close Fire is only small arms and direct fire.", question.indirect),
            ("A stand attempting a close assault does not fire.", question.firer_assaulting),
            ("A stand attempting a close assault is not fired at.", question.target_assaulting),
        )
        if applies
    ]
    return CloseFireAnswer(
        verdict=f"It may {'not ' if bars else ''}fire in the Close Fire Phase.",
        working=bars or ["It is small arms or direct fire within 10″, and neither is assaulting."],
        may_fire=not bars,
        in_assault_range=near,
    )


class HitCounters(Question):
    quality: Quality = Field(title="Troop quality")
    hits: int = Field(1, ge=0, le=99, title="Hits taken in all")


class HitCountersAnswer(Answer):
    counters: list[Counter] = Field(description="All that this quality uses, in order.")
    counter: Counter | None = Field(description="The one that the stand shows now.")
    eliminated: bool


def hit_counters(question: HitCounters) -> HitCountersAnswer:
    counters, hits = _COUNTERS[question.quality], question.hits
    eliminated = hits > len(counters)
    counter = counters[hits - 1] if hits and not eliminated else None
    verdict = f"Give it the {counter} counter." if counter else "It has no counter."
    return HitCountersAnswer(
        verdict="Remove the stand." if eliminated else verdict,
        working=[
            f"{question.quality.title()} troops take {', then '.join(counters) or 'no counters'}.",
            f"By ruling, hit number {len(counters) + 1} removes the stand. "
            f"It has taken {counted(hits, 'hit')}.",
        ],
        counters=counters,
        counter=counter,
        eliminated=eliminated,
    )


class AntiTankRifle(Question):
    hits: int = Field(ge=0, le=99, title="Hits that your chart gives for one shot")


class AntiTankRifleAnswer(Answer):
    hits: int


def anti_tank_rifle(question: AntiTankRifle) -> AntiTankRifleAnswer:
    hits = min(question.hits, 1)
    return AntiTankRifleAnswer(
        verdict=f"The shot makes {counted(hits, 'hit')}.",
        working=[f"The chart gives {question.hits}; an anti-tank rifle makes at most one a shot."],
        hits=hits,
    )


class DirectHe(Question):
    hits: int = Field(1, ge=1, le=99, title="Direct HE hits on the armoured vehicle")
    passengers: bool = Field(False, title="It carries passengers")


class DirectHeAnswer(Answer):
    penetration_checks: int
    passenger_hits: int


def direct_he(question: DirectHe) -> DirectHeAnswer:
    hits = question.hits
    passenger_hits = hits if question.passengers else 0
    riders = f" The passengers take {counted(hits, 'hit')}." if passenger_hits else ""
    return DirectHeAnswer(
        verdict=(
            f"Make {counted(hits, 'penetration check')} and {counted(hits, 'roll')} "
            f"under 7.26.{riders}"
        ),
        working=[
            "Each hit checks penetration as anti-tank fire does, and also rolls under 7.26.",
            "Each puts one hit on any passengers.",
        ],
        penetration_checks=hits,
        passenger_hits=passenger_hits,
    )


class ConvergedSheaf(Question):
    hit_number: int = Field(ge=0, le=20, title="Hit number", description="From your charts.")
    sheaf_modifier: Modifier = Field(title="The sheaf’s modifier", description="From your charts.")
    terrain_modifier: Modifier = Field(0, title="Terrain modifier")
    modifier: Modifier = Field(0, title="Other modifiers")
    stand: Literal["stationary", "moving", "crossing_the_template"] = Field(
        "stationary", title="The stand is"
    )
    pinned: bool = Field(False, title="It is pinned")
    halved: bool = Field(False, title="The fire is halved")
    tournament: bool = Field(True, title="This is a tournament game (X3)")


class ConvergedSheafAnswer(Answer):
    hit_number: float | None = Field(description="Not rounded; null if it cannot be the target.")
    rolls_once: bool


def converged_sheaf(question: ConvergedSheaf) -> ConvergedSheafAnswer:
    held = question.pinned and question.tournament
    stand = "stationary" if held else question.stand
    if stand == "moving":
        return ConvergedSheafAnswer(
            verdict="It cannot be the target.",
            working=["A converged sheaf cannot target a moving unit."],
            hit_number=None,
            rolls_once=False,
        )
    exposed = stand == "stationary" and not question.terrain_modifier
    change, written = add_up(
        [
            ("sheaf", question.sheaf_modifier if exposed else 0),
            ("terrain", question.terrain_modifier),
            ("other", question.modifier),
        ]
    )
    working = ["X3: a pinned stand is stationary, and fire at it is not halved."] if held else []
    if not exposed:
        working.append("The sheaf’s modifier is only for stationary stands with none for terrain.")
    working.append(f"Hit number {question.hit_number}; {written}.")
    number: float = question.hit_number + change
    if question.halved and not held:
        working.append(f"Halving comes last: half of {number:g}. Round as your rulebook says.")
        number /= 2
    once = stand == "crossing_the_template"
    rolls = "A stand crossing it rolls once." if once else "Every round lands on the one template."
    return ConvergedSheafAnswer(
        verdict=f"The hit number is {number:g}. {rolls}",
        working=working,
        hit_number=number,
        rolls_once=once,
    )


class FrenchRateOfFire(Question):
    charted: int = Field(ge=1, le=20, title="Rate of fire on your chart")


class FrenchRateOfFireAnswer(Answer):
    rate_of_fire: int


def french_rate_of_fire(question: FrenchRateOfFire) -> FrenchRateOfFireAnswer:
    rate = question.charted - 1
    working = [f"French tank guns have 1 less than charted: {question.charted} − 1 = {rate}."]
    if rate == 0:
        working.append("The clarification gives no minimum for a gun charted at 1: ask the judge.")
    return FrenchRateOfFireAnswer(
        verdict=f"Its rate of fire is {rate}.", working=working, rate_of_fire=rate
    )
