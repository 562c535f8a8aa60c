"""What blocks sight: woods (4.34) and indirect smoke (8.72)."""

from typing import Literal

from pydantic import Field

from app.aids.calculators.base import Answer, Inches, Question
from app.rules.words import inches

WoodsPlace = Literal["inside", "on_the_edge", "outside"]


class Woods(Question):
    observer: WoodsPlace = Field(title="Where the observer is in the wood")
    target: WoodsPlace = Field(title="Where the target is in the same wood")
    distance: Inches = Field(title="Inches between them")


class WoodsAnswer(Answer):
    blocked: bool


def woods(question: Woods) -> WoodsAnswer:
    if "outside" not in (question.observer, question.target):
        blocked = question.distance > 1
        why = f"In one wood stands see each other within 1″; these are {inches(question.distance)}."
    elif question.target == "inside":
        blocked, why = True, "Nobody sees into a wood."
    elif question.observer == "inside":
        blocked, why = True, "Seeing out of a wood needs a place on its edge."
    else:
        blocked, why = False, "Neither is deep in the wood. Spot as usual, if no wood lies between."
    verdict = "The wood blocks sight." if blocked else "The wood does not block sight."
    return WoodsAnswer(verdict=verdict, working=[why], blocked=blocked)


class Smoke(Question):
    turn: int = Field(ge=1, le=99, title="The turn in which it lands")


class SmokeAnswer(Answer):
    clears_in_turn: int


def smoke(question: Smoke) -> SmokeAnswer:
    clears = question.turn + 1
    return SmokeAnswer(
        verdict=f"It blocks sight to the end of the Opportunity Fire Phase of turn {clears}.",
        working=[
            f"It appears at the start of the General Fire Phase of turn {question.turn}.",
            "It lasts through the next Opportunity Fire Phase, which is in the following turn.",
        ],
        clears_in_turn=clears,
    )
