"""A route for each calculator in the catalogue."""

from secrets import SystemRandom
from typing import Annotated

from fastapi import APIRouter, Body

from app.aids.calculators import CALCULATORS, Answer, Calculator, DiceQuestion, Question
from app.aids.desk import load_book
from app.api.examples import example_answer

router = APIRouter(prefix="/aids", tags=["Aids"])

_DICE = "Gives the odds. Send the dice, or `roll: true`, for the outcome as well."


def _add_route(calculator: Calculator) -> None:
    def calculate(question: Question) -> Answer:
        if isinstance(question, DiceQuestion) and question.roll:
            question = question.rolled(SystemRandom())
        return calculator.solve(question)

    # FastAPI reads the body's model from the annotation, and it differs for each calculator.
    body = Annotated[calculator.question, Body(examples=[calculator.start])]  # type: ignore[name-defined]
    calculate.__annotations__["question"] = body
    example = calculator.solve(calculator.question(**calculator.start)).model_dump()
    rules = [f"**{rule.id}** {rule.text}" for rule in load_book().worked_by(calculator.slug)]
    router.add_api_route(
        f"/{calculator.slug}",
        calculate,
        methods=["POST"],
        name=calculator.solve.__name__,
        summary=calculator.title,
        description="\n\n".join([*rules, _DICE] if calculator.uses_dice else rules),
        response_model=calculator.answer,
        responses=example_answer(example),
    )


for _calculator in CALCULATORS.values():
    _add_route(_calculator)
