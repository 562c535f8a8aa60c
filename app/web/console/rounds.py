"""Pair a round, review and alter it, publish it or withdraw it."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.api.deps import Db
from app.errors import Conflict, Invalid
from app.services.guidance.desk import read_to_do
from app.services.rounds import latecomers, rounds, seating
from app.services.rounds.rounds import NewRound
from app.web.console.desk import PREFIX, AtDesk, Desk, console_page, to_do_page
from app.web.kit import Posted, redirect
from app.web.kit.bounds import bounds_of

router = APIRouter(prefix=PREFIX + "/rounds")


@router.get("")
def latest_round(request: Request, db: Db, desk: AtDesk) -> Response:
    if desk.state.rounds:
        return redirect(request, f"{desk.home}/rounds/{len(desk.state.rounds)}")
    return to_do_page(request, db, "console/no_rounds.html", desk)


@router.post("")
def pair(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    finalists = [form.integer("first"), form.integer("second")] if "first" in form else None
    new = form.parse(NewRound, number=form.integer("number"), draft=True, finalists=finalists)
    round_ = rounds.pair(db, desk.actor, desk.slug, new, form.seen)
    return redirect(request, f"{desk.home}/rounds/{round_.number}")


@router.get("/{number}")
def show_round(
    request: Request,
    db: Db,
    desk: AtDesk,
    number: int,
    swap: Annotated[list[int] | None, Query(min_length=2, max_length=2)] = None,
) -> Response:
    """With `?swap=` twice, it shows what swapping those two players would cost."""
    to_do = read_to_do(db, desk.actor, desk.slug)
    state = to_do.state
    if not 1 <= number <= len(state.rounds):
        return redirect(request, f"{desk.home}/rounds")
    round_ = state.rounds[number - 1]
    costs, cannot_swap = None, None
    if swap:
        try:
            costs = seating.swap_costs(db, desk.actor, desk.slug, number, *swap)
        except (Conflict, Invalid) as refusal:
            cannot_swap = refusal.message
    return console_page(
        request,
        "console/round.html",
        Desk(desk.actor, state),
        to_do=to_do,
        choices=to_do.choices_for(round_),
        round=round_,
        before={row.player.id: row for row in state.standings_before(number).rows},
        bounds=bounds_of(NewRound),
        swap=swap,
        costs=costs,
        cannot_swap=cannot_swap,
    )


@router.post("/{number}/publish")
def publish(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    round_ = rounds.publish(db, desk.actor, desk.slug, number, form.seen)
    return redirect(request, desk.home, f"{round_.in_a_sentence} is on every phone and display.")


@router.post("/{number}/withdraw")
def withdraw(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    rounds.withdraw(db, desk.actor, desk.slug, number, form.seen)
    return redirect(request, desk.home, "The round is withdrawn.")


@router.post("/{number}/swap")
def swap_players(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    players = form.integer("first"), form.integer("second")
    costs = " ".join(seating.swap(db, desk.actor, desk.slug, number, *players, form.seen))
    message = f"Swapped. {costs} The log can undo it."
    return redirect(request, f"{desk.home}/rounds/{number}", message)


@router.post("/{number}/give-seat")
def give_seat(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    players = form.integer("first"), form.integer("second")
    game = seating.give_seat(db, desk.actor, desk.slug, number, *players, form.seen)
    return redirect(request, None, f"They play {game.where}. The log can undo it.")


@router.post("/{number}/games")
def add_game(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    players = form.integer("first"), form.integer("second")
    game = latecomers.add_game(db, desk.actor, desk.slug, number, *players, form.seen)
    return redirect(request, None, f"They play {game.where}.")


@router.post("/{number}/bye/take-back")
def take_bye_back(request: Request, db: Db, desk: AtDesk, number: int, form: Posted) -> Response:
    latecomers.take_bye_back(db, desk.actor, desk.slug, number, form.seen)
    return redirect(request, None, "The bye is taken back. The log can undo it.")
