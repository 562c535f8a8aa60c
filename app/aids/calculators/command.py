"""Orders: a chit's reach (2.22), vehicle command (2.323), recon (2.53) and jamming (27.3)."""

import math
from typing import Literal

from pydantic import BaseModel, Field

from app.aids.calculators.base import (
    FACES,
    Answer,
    DiceAnswer,
    Inches,
    OneDieQuestion,
    Question,
    chance,
    faces_giving,
    levels_above,
    modified,
    share,
)
from app.rules.terms import Quality
from app.rules.words import counted, inches, signed

JammingOutcome = Literal["lost", "received"]


class OrderReach(Question):
    distance: Inches = Field(title="Inches from the chit to the stand")
    in_column: bool = Field(False, title="It is in a road or trail column, the chit at its head")
    named: bool = Field(False, title="It was named as not following when the chit was revealed")


class OrderReachAnswer(Answer):
    covered: bool


def order_reach(question: OrderReach) -> OrderReachAnswer:
    if question.named:
        covered, why = False, "A stand named as not following has no order."
    elif question.in_column:
        covered, why = True, "A chit at the head of a column covers the whole column."
    else:
        covered = question.distance <= 6
        why = (
            "A chit covers subordinates within 6″, whether or not they see it. "
            f"This one is at {inches(question.distance)}."
        )
    verdict = "The order covers the stand." if covered else "The order does not cover the stand."
    return OrderReachAnswer(verdict=verdict, working=[why], covered=covered)


class VehicleCommand(Question):
    sees_place: bool = Field(False, title="It can see where the order is to go")
    spotting: bool = Field(False, title="It is spotting for indirect fire attached to its unit")


class VehicleCommandAnswer(Answer):
    may_order: bool


def vehicle_command(question: VehicleCommand) -> VehicleCommandAnswer:
    may_order = question.sees_place and not question.spotting
    if question.spotting:
        verdict, why = "It cannot also give an order.", "It spots instead of ordering."
    else:
        why = "A vehicle command stand can place an order anywhere it can see."
        verdict = (
            "It can place the order and still fire."
            if may_order
            else "It cannot place the order there by sight."
        )
    return VehicleCommandAnswer(verdict=verdict, working=[why], may_order=may_order)


class ReconMorale(Question):
    eliminated: bool = Field(False, title="The recon or patrol stand was eliminated, not just hit")
    seen: bool = Field(False, title="Friends saw it happen")


class ReconMoraleAnswer(Answer):
    group_eliminated: bool = Field(description="Whether friends count a group eliminated.")


def recon_morale(question: ReconMorale) -> ReconMoraleAnswer:
    counts = question.eliminated and question.seen
    return ReconMoraleAnswer(
        verdict=(
            "Friends who saw it count a group eliminated."
            if counts
            else "It causes no check for the parent unit or other friends."
        ),
        working=[
            "A self-ordering recon or patrol stand is a group of its own.",
            "Hits on it cause no check for its parent. Its loss counts for friends who see it.",
        ],
        group_eliminated=counts,
    )


class Jamming(OneDieQuestion):
    jammer: Quality = Field(title="The jammer’s quality")
    issuer: Quality = Field(title="The issuer’s quality")
    message: Literal["radio_order", "call_for_fire", "chit_next_to_issuer"] = Field(
        "radio_order", title="What is sent"
    )


class JammingOdds(BaseModel):
    lost: float
    received: float


class JammingAnswer(DiceAnswer):
    odds: JammingOdds
    modifier: int
    die: int | None
    outcome: JammingOutcome | None = None


def jamming(question: Jamming) -> JammingAnswer:
    gap = levels_above(question.jammer, question.issuer)
    modifier = -math.trunc(gap / 2)
    safe = question.message == "chit_next_to_issuer"
    outcomes: list[JammingOutcome] = [
        "lost" if face + modifier <= 5 and not safe else "received" for face in FACES
    ]
    lost = share(outcomes, "lost")
    answer = JammingAnswer(
        verdict="It is safe: no roll is needed.",
        working=["Only radio orders and calls for fire are jammed."],
        chances=[chance("Lost", lost), chance("Received", 1 - lost)],
        odds=JammingOdds(lost=float(lost), received=float(1 - lost)),
        modifier=modifier,
        die=question.die,
        outcome="received" if safe else None,
    )
    if safe:
        return answer
    standing = f"{counted(abs(gap), 'level')} {'above' if gap > 0 else 'below'}"
    answer.verdict = f"It is lost on {faces_giving(outcomes, 'lost')}."
    answer.working = [
        f"The jammer is {standing if gap else 'level with'} the issuer: "
        f"{signed(modifier) if modifier else 'no modifier'} (one for every two full levels).",
        "Roll before orders are revealed. A modified 5 or less is lost.",
    ]
    if question.die is not None:
        answer.outcome = outcomes[FACES.index(question.die)]
        answer.verdict = f"Rolled {question.die}. It is {answer.outcome}."
        answer.working.append(f"The roll is {modified(question.die, modifier)}.")
    return answer
