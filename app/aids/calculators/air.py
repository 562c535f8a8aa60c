"""Aircraft: what they see (18.8), and AA fire (20.3) and its damage (20.4)."""

import math
from fractions import Fraction
from random import Random
from typing import Literal, Self

from pydantic import BaseModel, Field

from app.aids.calculators.base import (
    FACES,
    Answer,
    DiceAnswer,
    DiceQuestion,
    Die,
    Inches,
    Modifier,
    Question,
    add_up,
    chance,
    d10,
    levels_above,
    modified,
)
from app.errors import Invalid
from app.rules.terms import Quality
from app.rules.words import counted, inches, signed

MAX_ROUNDS = 12


class AirVisibility(Question):
    levels_above_medium: int = Field(
        0,
        ge=-8,
        le=8,
        title="Altitude levels above medium",
        description="0 at medium altitude, −1 one level lower, 1 one level higher.",
    )
    distance: Inches | None = Field(None, title="Inches from the aircraft’s base to the target")
    chart_distance: Inches | None = Field(
        None,
        title="Spotting distance on your chart",
        description="From the ground chart, with the aircraft’s modifiers.",
    )


class AirVisibilityAnswer(Answer):
    visibility: int
    in_range: bool | None = Field(description="Within visibility, and the chart's distance if any.")


def air_visibility(question: AirVisibility) -> AirVisibilityAnswer:
    levels = question.levels_above_medium
    visibility = 90 + 10 * levels
    working = [f"90″ at medium altitude, and 10″ a level: {modified(90, 10 * levels)}″."]
    limit: float = visibility
    if question.chart_distance is None:
        working.append("Within that, spot on your ground chart with the aircraft’s modifiers.")
    else:
        limit = min(limit, question.chart_distance)
        working.append(f"Your chart gives {inches(question.chart_distance)}; the shorter holds.")
    working.append("Aircraft spot independently of ground units, measuring from their base.")
    verdict = f"Visibility is {visibility}″."
    in_range = None if question.distance is None else question.distance <= limit
    if in_range is not None:
        verdict += f" The target is {'within' if in_range else 'beyond'} {inches(limit)}."
    return AirVisibilityAnswer(
        verdict=verdict, working=working, visibility=visibility, in_range=in_range
    )


class AaFire(DiceQuestion):
    crew: Quality = Field(title="Crew quality")
    range: Literal["close", "long"] = Field("close", title="Range")
    weapon: Literal["other", "autocannon", "light_aa_gun"] = Field("other", title="Weapon")
    altitude: Literal["below_medium", "medium", "high"] = Field("below_medium", title="Altitude")
    rounds: int = Field(1, ge=1, le=MAX_ROUNDS, title="Rounds fired")
    ground_fire: bool = Field(False, title="It is ground fire")
    transport: bool = Field(False, title="The target is a transport (+1)")
    fighter: bool = Field(False, title="The target is a fighter (defence halved)")
    damage_modifier: Modifier | None = Field(
        None, title="The gun’s damage modifier", description="From your charts; needed for damage."
    )
    defence: int | None = Field(
        None,
        ge=0,
        le=40,
        title="The aircraft’s defence",
        description="From your charts, before halving; needed for damage.",
    )
    damage_needed: int | None = Field(
        None,
        ge=-60,
        le=60,
        title="Damage total you hope for",
        description="From your results table, for the odds of reaching it.",
    )
    dice: list[Die] = Field([], max_length=MAX_ROUNDS, title="Dice to hit, one a round")
    damage_dice: list[Die] = Field([], max_length=MAX_ROUNDS, title="Damage dice, one a hit")

    def hit_number(self) -> tuple[int, str]:
        """The highest roll that hits, and how it is reached."""
        base = 2 if self.range == "close" else 1
        firing = (self.weapon, self.altitude)
        change, written = add_up(
            [
                ("Veteran or better crew", levels_above(self.crew, "veteran") >= 0),
                ("transport", self.transport),
                ("Green crew", -(self.crew == "green")),
                ("autocannon at medium altitude", -(firing == ("autocannon", "medium"))),
                ("light AA gun at high altitude", -(firing == ("light_aa_gun", "high"))),
            ]
        )
        return max(0, base + change), f"{self.range.title()} range hits on {base}; {written}."

    def hits(self, dice: list[int]) -> int:
        number, _ = self.hit_number()
        return sum(die <= number for die in dice)

    def rolled(self, random: Random) -> Self:
        dice = self.dice + [d10(random) for _ in range(self.rounds - len(self.dice))]
        lacking = self.hits(dice) - len(self.damage_dice)
        damage_dice = self.damage_dice + [d10(random) for _ in range(lacking)]
        return self.model_copy(update={"dice": dice, "damage_dice": damage_dice})


class AaFireOdds(BaseModel):
    hit: float = Field(description="At least one round hits.")
    miss: float
    hits: list[float] = Field(description="Exactly 0, 1, 2… hits.")
    damage_reached: float | None = Field(None, description="Some hit reaches `damage_needed`.")


class AaFireAnswer(DiceAnswer):
    odds: AaFireOdds
    hit_number: int = Field(description="A round hits on this or less.")
    resolved: Literal["before_attack", "after_attack"]
    dice: list[int]
    damage_dice: list[int]
    hits: int | None = None
    damage: list[int] | None = Field(None, description="Totals for the game's results table.")


def aa_fire(question: AaFire) -> AaFireAnswer:
    _check_dice(question)
    number, written = question.hit_number()
    rounds, each = question.rounds, Fraction(number, len(FACES))
    spread = [
        math.comb(rounds, n) * each**n * (1 - each) ** (rounds - n) for n in range(rounds + 1)
    ]
    before = question.range == "close" and not question.ground_fire
    timing = f"Resolve it {'before' if before else 'after'} the aircraft attacks."
    needs = f"hits on {number}{' or less' if number > 1 else ''}" if number else "cannot hit"
    answer = AaFireAnswer(
        verdict=f"A round {needs}. {timing}",
        working=["All AA fire is declared first.", written],
        chances=[chance("No hit", spread[0]), chance("At least one hit", 1 - spread[0])],
        odds=AaFireOdds(
            hit=float(1 - spread[0]), miss=float(spread[0]), hits=[float(p) for p in spread]
        ),
        hit_number=number,
        resolved="before_attack" if before else "after_attack",
        dice=question.dice,
        damage_dice=question.damage_dice,
    )
    if rounds > 1:
        answer.chances.append(chance("Two hits or more", 1 - spread[0] - spread[1]))
    if question.dice:
        answer.hits = question.hits(question.dice)
        answer.verdict = f"{counted(answer.hits, 'hit') if answer.hits else 'No hit'}. {timing}"
        answer.working.append(f"A round {needs}. Rolled: {', '.join(map(str, question.dice))}.")
    _add_damage(question, answer)
    return answer


def _check_dice(question: AaFire) -> None:
    if question.dice and len(question.dice) != question.rounds:
        raise Invalid(
            f"Give one die for each round: {question.rounds}, not {len(question.dice)}.",
            field="dice",
        )
    hits = question.hits(question.dice)
    if question.damage_dice and len(question.damage_dice) != hits:
        raise Invalid(
            f"Give one damage die for each hit: {hits}, not {len(question.damage_dice)}.",
            field="damage_dice",
        )


def _add_damage(question: AaFire, answer: AaFireAnswer) -> None:
    if question.damage_modifier is None or question.defence is None:
        answer.working.append("For damage, give the gun’s modifier and the aircraft’s defence.")
        return
    defence = math.ceil(question.defence / 2) if question.fighter else question.defence
    modifier = question.damage_modifier - defence
    halved = f" (a fighter’s {question.defence} halved, rounding up)" if question.fighter else ""
    answer.working.append(
        f"Damage is a die, {signed(question.damage_modifier)} for the gun, "
        f"less a defence of {defence}{halved}."
    )
    if (needed := question.damage_needed) is not None:
        enough = sum(face + modifier >= needed for face in FACES)
        each = Fraction(answer.hit_number * enough, len(FACES) ** 2)
        reached = 1 - (1 - each) ** question.rounds
        answer.odds.damage_reached = float(reached)
        answer.chances.append(chance(f"Damage of {needed} or more", reached))
    if question.damage_dice:
        answer.damage = [die + modifier for die in question.damage_dice]
        answer.working += [f"Damage roll: {modified(d, modifier)}." for d in question.damage_dice]
        answer.verdict += f" Look up {', '.join(map(str, answer.damage))} on your results table."
