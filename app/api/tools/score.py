"""Score a sheet with no event."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel, ConfigDict, Field

from app.api.examples import example_answer
from app.rules.scoring import MarkerScoring, Score, Sheet, score_sheet

router = APIRouter(tags=["Tools"])


class ScoreRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sheet: Sheet = Field(
        description="Every marker needs its owner and value, and every company its stands."
    )
    marker_scoring: MarkerScoring = Field(
        default="own", description="Whether a player scores only his own markers, or any (V1)."
    )


_EXAMPLE = ScoreRequest.model_validate(
    {
        "sheet": {
            "markers": [{"id": "a1", "owner": "a", "value": 2, "a": "occupies", "b": "near"}],
            "companies": {"a": [], "b": [{"id": "first", "stands": 6, "remaining": 3}]},
        }
    }
)


@router.post(
    "/tools/score",
    summary="Score a sheet",
    responses=example_answer(score_sheet(_EXAMPLE.sheet).model_dump()),
)
def score_a_sheet(
    body: Annotated[ScoreRequest, Body(examples=[_EXAMPLE.model_dump(exclude_unset=True)])],
) -> Score:
    """Work out victory points (V1–V6) from what is on the table, line by line."""
    return score_sheet(body.sheet, body.marker_scoring)
