"""The editor for a table of no game. The browser holds the set-up, with its values sealed."""

from random import SystemRandom
from typing import Annotated, Self

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.api.screens import NAMES, NewSetup, OpenScreen
from app.api.work import Work
from app.rules.table.setup import Move, Setup, play, view_of
from app.rules.table.values import MARKER_VALUES, marker_ids
from app.rules.terms import SEATS, Seat
from app.web.kit import Form, cookies
from app.web.setup.editor import editor_page
from app.web.setup.seals import seal_values, unseal_values
from app.web.tables.order_form import CHOICES, DEFAULT_AGGRESSIONS

router = APIRouter(prefix="/tables/editor")

Seals = dict[Seat, Annotated[str, Field(max_length=100)]]

_STAND_INS = {
    id_: value for seat in SEATS for id_, value in zip(marker_ids(seat), MARKER_VALUES, strict=True)
}
"""No move depends on which marker has which value, so none needs the seals to be opened."""


class HeldScreen(OpenScreen):
    sealed: Seals

    @classmethod
    def of_sealed(cls, setup: Setup, sealed: Seals) -> Self:
        bare = setup.model_copy(update={"values": {}})
        return cls.of(view_of(setup, SEATS, visible=()), NAMES, setup=bare, sealed=sealed)


class HeldTurn(BaseModel):
    setup: Setup
    sealed: Seals = {}
    move: Move | None = None
    """With none, values that the set-up holds in the clear are only sealed."""


class Asking(BaseModel):
    seat: Seat
    sealed: Seals


@router.get("")
async def open_editor(request: Request, work: Work) -> Response:
    """With no query the browser takes up the table that it was last setting."""
    order = Form({**DEFAULT_AGGRESSIONS, **request.query_params}).parse(NewSetup)
    setup = await order.setup(work)
    screen = HeldScreen.of_sealed(setup, seal_values(setup.values, cookies.browser_secret(request)))
    return await run_in_threadpool(
        editor_page, request, "setup/open.html", screen, order=order, **CHOICES
    )


@router.post("/moves")
def open_move(request: Request, turn: HeldTurn) -> HeldScreen:
    key, move = cookies.browser_secret(request), turn.move
    sealed = seal_values(turn.setup.values, key) | turn.sealed
    setup = turn.setup.model_copy(update={"values": _STAND_INS if sealed else {}})
    if move:
        setup = play(setup, move, SEATS, SystemRandom())
    if move and move.op == "values":
        sealed |= seal_values(move.values or {}, key)
    return HeldScreen.of_sealed(setup, sealed)


@router.post("/values")
def open_values(request: Request, asking: Asking) -> dict[str, int]:
    seal = asking.sealed.get(asking.seat, "")
    return unseal_values(seal, asking.seat, cookies.browser_secret(request))
