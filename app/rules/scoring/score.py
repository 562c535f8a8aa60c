"""Score a complete sheet, line by line."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from app.errors import Invalid, Problem
from app.rules.scoring.sheet import (
    MAX_POINTS,
    Points,
    Sheet,
    SheetCompany,
    SheetMarker,
    refuse_repeats,
)
from app.rules.terms import SEATS, Seat, other_seat

MarkerScoring = Literal["own", "any"]

USUAL_MOST: dict[MarkerScoring, int] = {"own": 20, "any": 32}
"""Every marker that a player may score, doubled, and eight broken companies. More is rare."""


class Line(BaseModel):
    """Points that one seat scores for one marker or company."""

    seat: Seat
    rule: str
    text: str
    points: int


class Score(BaseModel):
    """The totals, the winner (null for a draw) and the lines that add up to them."""

    points: Points
    winner: Seat | None
    lines: list[Line]


def is_effective(company: SheetCompany) -> bool:
    """V4: not Demoralized, and more than half of its stands left."""
    if company.demoralized:
        return False
    if company.remaining is None or company.stands is None:
        return True
    return 2 * company.remaining > company.stands


def score_sheet(sheet: Sheet, marker_scoring: MarkerScoring = "own") -> Score:
    """Apply V1–V6. Raises `Invalid` if the sheet is incomplete or impossible."""
    refuse_repeats(sheet)
    if problems := list(_problems(sheet)):
        raise Invalid(" ".join(problem.message for problem in problems), problems)

    lines = [line for seat in SEATS for line in _lines(sheet, seat, marker_scoring)]
    a, b = (sum(line.points for line in lines if line.seat == seat) for seat in SEATS)
    if max(a, b) > MAX_POINTS:
        raise Invalid(f"This sheet comes to {max(a, b)} points; the most is {MAX_POINTS}.")
    points = Points(a=a, b=b)
    return Score(points=points, winner=points.winner, lines=lines)


def _problems(sheet: Sheet) -> Iterator[Problem]:
    for marker in sheet.markers:
        if marker.owner is None:
            yield Problem("V1", f"Marker “{marker.id}” needs an owner: a or b.")
        if marker.value is None:
            yield Problem("M1", f"Marker “{marker.id}” needs a value from 1 to 3.")
    for seat in SEATS:
        for company in sheet.companies.of(seat):
            name = f"The {'first' if seat == 'a' else 'second'} player's company “{_name(company)}”"
            if company.stands is None:
                yield Problem("V4", f"{name} needs the number of stands that it started with.")
            elif company.remaining is not None and company.remaining > company.stands:
                yield Problem(
                    "V4",
                    f"{name} cannot have {company.remaining} stands remaining: "
                    f"it started with {company.stands}.",
                )


def marker_weight(
    sheet: Sheet, marker: SheetMarker, seat: Seat, marker_scoring: MarkerScoring
) -> int:
    """How many times the seat scores this marker's value, whatever that is."""
    worth_one = marker.model_copy(update={"value": 1})
    return sum(line.points for line in _marker_lines(sheet, worth_one, seat, marker_scoring))


def company_points(sheet: Sheet, seat: Seat) -> int:
    return sum(line.points for line in _loss_lines(sheet, seat))


def _lines(sheet: Sheet, seat: Seat, marker_scoring: MarkerScoring) -> Iterator[Line]:
    for marker in sheet.markers:
        yield from _marker_lines(sheet, marker, seat, marker_scoring)
    yield from _loss_lines(sheet, seat)


def _marker_lines(
    sheet: Sheet, marker: SheetMarker, seat: Seat, marker_scoring: MarkerScoring
) -> Iterator[Line]:
    if marker.off_table:
        if marker.owner == seat:
            yield from _exit_lines(marker, seat, sheet.companies.of(seat))
    elif marker.nearness(seat) == "occupies" and (marker.owner == seat or marker_scoring == "any"):
        yield _occupation_line(marker, seat)


def _loss_lines(sheet: Sheet, seat: Seat) -> Iterator[Line]:
    for company in sheet.companies.of(other_seat(seat)):
        if not is_effective(company):
            yield _loss_line(company, seat)


def _occupation_line(marker: SheetMarker, seat: Seat) -> Line:
    assert marker.value is not None
    held = f"Occupies marker {marker.id.upper()}, worth {marker.value}"
    if marker.nearness(other_seat(seat)) == "away":
        text = f"{held}, doubled with no enemy within 10″"
        return Line(seat=seat, rule="V2", text=text, points=2 * marker.value)
    text = f"{held}, with the enemy within 10″"
    return Line(seat=seat, rule="V1", text=text, points=marker.value)


def _exit_lines(marker: SheetMarker, seat: Seat, companies: list[SheetCompany]) -> Iterator[Line]:
    assert marker.value is not None
    for company in companies:
        if company.exited and is_effective(company):
            text = (
                f"{_name(company)} left by the enemy's edge while Effective, "
                f"for exit marker {marker.id.upper()}, worth {marker.value}"
            )
            yield Line(seat=seat, rule="V3", text=text, points=marker.value)


def _loss_line(company: SheetCompany, seat: Seat) -> Line:
    if company.demoralized:
        cause = "Demoralized"
    else:
        cause = f"{company.remaining} of {company.stands} stands left"
    text = f"Enemy {_name(company)} is not Effective: {cause}"
    return Line(seat=seat, rule="V5", text=text, points=1)


def _name(company: SheetCompany) -> str:
    return company.name or company.id
