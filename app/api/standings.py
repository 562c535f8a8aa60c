"""The standings."""

from typing import Self

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.api.cache import UNCHANGED, EventCache
from app.api.deps import Db
from app.api.problems import responses
from app.rules.swiss.metrics import METRICS
from app.services.core.access import PUBLIC
from app.services.core.reading import read_event
from app.services.core.side_totals import side_totals
from app.services.core.state import EventState

router = APIRouter(tags=["Standings"])


class AdjustmentOut(BaseModel):
    id: int
    points: int
    reason: str


class StandingsRow(BaseModel):
    rank: int
    player_id: int
    name: str
    club: str | None
    points: int
    wins: int
    draws: int
    losses: int
    win_score: float = Field(description="Wins, with a draw as half.")
    opponents_mean: float = Field(description="The mean points of opponents met.")
    margin: int = Field(description="Points scored minus points conceded.")
    dropped: bool
    adjustments: list[AdjustmentOut] = Field(description="Already counted in `points`.")


class ClubRow(BaseModel):
    rank: int = Field(description="Clubs that are level share it.")
    name: str
    points: int = Field(description="Of its best three players (P13).")


class SideTotals(BaseModel):
    axis: int
    allied: int


class StandingsOut(BaseModel):
    event: str = Field(description="The event's name.")
    round: int | None = Field(description="The number of the latest published round.")
    rows: list[StandingsRow]
    champion: int | None = Field(description="A player's id.")
    ranked_by: list[str] = Field(description="The fields that place the rows, in order.")
    clubs: list[ClubRow] = Field(description="Those with three players, if there are two of them.")
    sides: SideTotals | None = Field(description="Only where sides are declared (P12).")

    @classmethod
    def of(cls, state: EventState) -> Self:
        rows = [
            StandingsRow(
                rank=row.rank,
                player_id=row.player.id,
                name=row.player.name,
                club=row.player.club,
                points=row.points,
                wins=row.wins,
                draws=row.draws,
                losses=row.losses,
                win_score=float(row.win_score),
                opponents_mean=float(row.opponents_mean),
                margin=row.margin,
                dropped=row.player.dropped,
                adjustments=[
                    AdjustmentOut(id=each.id, points=each.points, reason=each.reason)
                    for each in state.adjustments
                    if each.player_id == row.player.id
                ],
            )
            for row in state.standings.rows
        ]
        return cls(
            event=state.event.name,
            round=state.current_round.number if state.current_round else None,
            rows=rows,
            champion=state.standings.champion,
            ranked_by=[metric.field for metric in METRICS[state.settings.ranking]],
            clubs=[ClubRow.model_validate(c, from_attributes=True) for c in state.club_standings],
            sides=SideTotals.model_validate(totals) if (totals := side_totals(state)) else None,
        )


@router.get(
    "/events/{slug}/standings",
    summary="Read the standings",
    response_model=StandingsOut,
    responses=responses(404) | UNCHANGED,
)
def get_standings(db: Db, request: Request, slug: str) -> Response:
    """Each final result counts at once. Send the ETag back in If-None-Match to get 304."""
    cache: EventCache = request.app.state.standings
    state = read_event(db, PUBLIC, slug)
    document = cache.document(state.event, lambda: StandingsOut.of(state).model_dump_json())
    return document.response(request.headers.get("If-None-Match", ""))
