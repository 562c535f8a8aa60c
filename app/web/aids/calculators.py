"""The index of the calculators, and a page for each calculator.

A calculator's whole state is in its address. Rolling redirects to the address with the dice in
it, so that reloading the page never rolls again. The address also says which dice Adjutant rolled:
only those are rolled by the next tap.
"""

from collections.abc import Mapping
from secrets import SystemRandom
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from app.aids.calculators import CALCULATORS, Calculator, DiceQuestion
from app.aids.desk import load_book
from app.errors import Invalid
from app.rules.terms import QUALITIES, Quality
from app.services.aids.rules_desk import RulesDesk
from app.web.aids.calculator_forms import (
    Input,
    as_typed,
    inputs_of,
    read,
    rolled_mark,
    with_rolled,
    without_rolled,
)
from app.web.aids.desk import OpenDesk, carried, desk_context
from app.web.aids.rule_cards import Cards
from app.web.kit import page, redirect

router = APIRouter()

ALL_ENTERED = "You have entered every die, so none was rolled. Clear the dice to roll afresh."


@router.get("/aids")
def index(request: Request, desk: OpenDesk) -> Response:
    shown = {"calculators": CALCULATORS.values(), "book": load_book(), "cards": Cards(desk)}
    return page(request, "desk/index.html", **shown, **desk_context(desk))


def _add_page(calculator: Calculator) -> None:
    @router.get(f"/aids/{calculator.slug}", name=f"{calculator.slug} page")
    def calculator_page(request: Request, desk: OpenDesk) -> Response:
        return _show(request, desk, calculator)


def _show(request: Request, desk: RulesDesk, calculator: Calculator) -> Response:
    inputs = inputs_of(calculator.question)
    query = request.query_params
    typed = {each.name: query[each.name] for each in inputs if each.name in query}
    has_form = bool(typed) or "asked" in query or not calculator.restates_its_rule
    if "asked" not in query:
        typed = _opening(calculator, inputs, desk) | typed
    undiced = {e.name: typed[e.name] for e in inputs if e.name in typed and not e.is_dice}
    diced = any(typed.get(each.name) for each in inputs if each.is_dice)
    ours = {name: query[name] for name in map(rolled_mark, inputs) if name in query}

    def address(values: Mapping[str, str]) -> str:
        return f"/aids/{calculator.slug}?" + urlencode({**carried(desk), "asked": 1, **values})

    answer = fault = None
    try:
        given = without_rolled(inputs, typed, ours) if "roll" in query else typed
        question = read(calculator.question, inputs, given)
        if "roll" in query and isinstance(question, DiceQuestion):
            rolled = question.rolled(SystemRandom())
            note = ALL_ENTERED if rolled == question else None
            return redirect(request, address(with_rolled(inputs, question, rolled)), note)
        answer = calculator.solve(question)
    except Invalid as refusal:
        fault = _explain(refusal, inputs)
    response = page(
        request,
        "desk/calculator.html",
        calculator=calculator,
        has_form=has_form,
        inputs=inputs,
        typed=typed,
        rolled=ours,
        qualities=_qualities(desk),
        answer=answer,
        fault=fault,
        without_dice=address(undiced) if diced else None,
        book=load_book(),
        cards=Cards(desk),
        **desk_context(desk),
    )
    response.status_code = Invalid.status if fault else 200
    return response


def _opening(calculator: Calculator, inputs: list[Input], desk: RulesDesk) -> dict[str, str]:
    """The example question, with the qualities of the two battalions if there is a game."""
    values = as_typed(calculator.question(**calculator.start).model_dump())
    names = [each.name for each in inputs if each.kind == "quality"]
    return values | {name: force.quality for name, force in zip(names, desk.forces, strict=False)}


def _qualities(desk: RulesDesk) -> dict[Quality, str]:
    """Each quality, labelled with the players who field it."""
    labels = {}
    for quality in QUALITIES:
        players = ", ".join(force.player for force in desk.forces if quality in force.companies)
        labels[quality] = quality.title() + (f" · {players}" if players else "")
    return labels


def _explain(refusal: Invalid, inputs: list[Input]) -> str:
    for each in inputs:
        if f"{refusal.field}.".startswith(f"{each.name}."):
            return f"{', '.join(filter(None, (each.group, each.label)))}: {refusal.message}"
    return refusal.message


for _calculator in CALCULATORS.values():
    _add_page(_calculator)
