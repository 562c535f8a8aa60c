"""The Eastern Front Series planner."""

from typing import Annotated, Any

from fastapi import Path
from pydantic import BaseModel, ConfigDict

from app.aids.efs import EFS, HEX_PATTERN, Front, FrontAction, HexReport, ask
from app.api.aids.tracking import AtRevision, Token, documented, tracker_router
from app.api.deps import Db
from app.api.examples import example_answer
from app.api.problems import responses
from app.services.aids import trackers

EXAMPLE: dict[str, Any] = {
    "type": "place_hq",
    "name": "Sample Army",
    "hex": "1012",
    "command": 2,
    "recovery": 3,
}
_REPORT = ask(Front(), "1012").model_dump()


class TrackedFront(trackers.Tracked[Front]):
    """A game of the Eastern Front Series as it stands."""


class FrontChange(AtRevision):
    action: FrontAction

    model_config = ConfigDict(json_schema_extra={"examples": [{"revision": 0, "action": EXAMPLE}]})


router = tracker_router(EFS, TrackedFront, EXAMPLE)


@router.post(
    "/{token}/actions",
    summary="Take an action",
    response_model=TrackedFront,
    responses=documented(EFS, EXAMPLE, 404, 409),
)
def act_on_front(db: Db, token: Token, body: FrontChange) -> BaseModel:
    """An illegal action is 422, with its rule in `problems`."""
    return trackers.act(db, EFS, token, body.revision, body.action)


@router.get(
    "/{token}/hexes/{number}",
    summary="What a hex and its pieces may do, and why",
    responses=example_answer(_REPORT) | responses(404),
)
def ask_about_hex(
    db: Db, token: Token, number: Annotated[str, Path(pattern=HEX_PATTERN, examples=["1012"])]
) -> HexReport:
    return ask(trackers.read(db, EFS, token).state, number)
