"""An event's own rulings."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel

from app.api.deps import Db, KnownCaller
from app.api.examples import example_answer
from app.api.problems import responses
from app.services.judging import rulings
from app.services.judging.rulings import NewRuling, RulingView

router = APIRouter(prefix="/events/{slug}/rulings", tags=["Rulings"])

_NEW = {"title": "Cocked dice", "text": "A die that does not lie flat is rolled again."}
_MADE = {"id": 1, "number": "J1", **_NEW}


class Rulings(BaseModel):
    rulings: list[RulingView]


@router.get(
    "",
    summary="List the event's rulings",
    responses=responses(404) | example_answer({"rulings": [_MADE]}),
)
def list_rulings(db: Db, slug: str) -> Rulings:
    return Rulings(rulings=rulings.list_rulings(db, slug))


@router.post(
    "",
    summary="Add a ruling",
    status_code=201,
    responses=responses(401, 403, 404, 409) | example_answer(_MADE, 201),
)
def add_ruling(
    db: Db, actor: KnownCaller, slug: str, ruling: Annotated[NewRuling, Body(examples=[_NEW])]
) -> RulingView:
    """For a judge of the event. It joins the event's rules page and search at once."""
    return rulings.add_ruling(db, actor, slug, ruling)


@router.delete(
    "/{ruling_id}", summary="Remove a ruling", status_code=204, responses=responses(401, 403, 404)
)
def remove_ruling(db: Db, actor: KnownCaller, slug: str, ruling_id: int) -> None:
    """For a judge of the event. The log keeps its words."""
    rulings.remove_ruling(db, actor, slug, ruling_id)
