"""What the calculators share: the shapes of a question and an answer, the d10, and odds."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from app.rules.terms import QUALITIES, Quality
from app.rules.words import signed

FACES = range(1, 11)

Die = Annotated[int, Field(ge=1, le=10)]
Modifier = Annotated[int, Field(ge=-20, le=20)]
Inches = Annotated[float, Field(ge=0, le=999, allow_inf_nan=False)]


class Question(BaseModel):
    """A calculator's input. Each field's title and description label it on the page."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class DiceQuestion(Question):
    """Without dice it asks for the odds; with them, for the outcome too."""

    roll: bool = Field(False, description="Roll every die that is not given.")

    def rolled(self, random: Random) -> Self:
        """The same question with every missing die rolled."""
        raise NotImplementedError


class OneDieQuestion(DiceQuestion):
    die: Die | None = Field(None, title="Your die")

    def rolled(self, random: Random) -> Self:
        return self.model_copy(update={"die": self.die or d10(random)})


class Chance(BaseModel):
    label: str
    probability: float = Field(description="From 0 to 1.")
    exact: str = Field(description="The same as a fraction in lowest terms.")

    @property
    def percent(self) -> str:
        """Rounded, but never to a certainty that is not one."""
        if 0 < self.probability < 0.001:
            return "<0.1%"
        if 0.999 < self.probability < 1:
            return ">99.9%"
        return f"{round(self.probability * 100, 1):g}%"


class Answer(BaseModel):
    verdict: str = Field(description="The answer in a sentence.")
    working: list[str] = Field(description="How it was reached, step by step.")


class DiceAnswer(Answer):
    chances: list[Chance] = Field(description="The odds before the roll, labelled and exact.")


def d10(random: Random) -> int:
    return random.choice(FACES)


def chance(label: str, probability: Fraction) -> Chance:
    return Chance(label=label, probability=float(probability), exact=str(probability))


def share(outcomes: Sequence[str], wanted: str) -> Fraction:
    """The chance of one outcome, given the outcome of every equally likely roll."""
    return Fraction(outcomes.count(wanted), len(outcomes))


def faces_giving(outcomes: Sequence[str], wanted: str) -> str:
    """The run of faces with that outcome, in words, given the outcome of each face in order."""
    faces = [face for face, outcome in zip(FACES, outcomes, strict=True) if outcome == wanted]
    if not faces:
        return "no roll"
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"


def levels_above(quality: Quality, other: Quality) -> int:
    return QUALITIES.index(quality) - QUALITIES.index(other)


def add_up(modifiers: Iterable[tuple[str, int]]) -> tuple[int, str]:
    """The total of the named modifiers, and the sum written out without those that are 0."""
    applying = [(name, value) for name, value in modifiers if value]
    total = sum(value for _, value in applying)
    written = ", ".join(f"{name} {signed(value)}" for name, value in applying)
    if len(applying) > 1:
        written += f", in all {signed(total)}"
    return total, written or "no modifiers"


def modified(die: int, modifier: int) -> str:
    """A roll written out, such as `3 + 6 = 9`."""
    if not modifier:
        return str(die)
    return f"{die} {'+' if modifier > 0 else '-'} {abs(modifier)} = {die + modifier}".replace(
        "-", "−"
    )
