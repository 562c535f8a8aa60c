"""The projector: slides that the page's script shows in turn."""

from dataclasses import dataclass, field
from math import ceil
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from app.api.deps import Db
from app.rules.spelling import sort_key
from app.services.core.access import PUBLIC
from app.services.core.state import EventState
from app.services.games.clock import clock_state
from app.services.games.games import view_game
from app.services.games.summaries import summary_of
from app.services.prizes.votes import open_votes
from app.services.prizes.winners import awaits_ceremony, on_stage, public_awards
from app.store.database import Database
from app.web.room.common import PublicEvent, by_name, event_page
from app.web.summary.page import SummaryPage

router = APIRouter()

Kind = Literal[
    "welcome",
    "players",
    "pairings",
    "standings",
    "clubs",
    "front",
    "clock",
    "final",
    "podium",
    "prizes",
    "ceremony",
    "waiting",
]

LINES = 16
"""On one slide, in two columns: as many as can be read from ten metres."""
_LETTERS_IN_A_LINE = 40


@dataclass(frozen=True)
class Slide:
    kind: Kind
    lines: list[Any] = field(default_factory=list)
    number: int = 1
    of: int = 1


@dataclass(frozen=True)
class Band:
    """The room that announcements take."""

    lines: int
    wordy: bool
    """They are then set at half the size."""


@router.get("/e/{slug}/display")
def display(
    request: Request,
    db: Db,
    state: PublicEvent,
    show: Kind | None = None,
    seconds: Annotated[int, Query(ge=1, le=600)] = 10,
) -> Response:
    """`show` keeps to one kind of slide, whenever the event has any of that kind."""
    final = _final(db, state)
    usual = _usual_kinds(state, recorded=bool(final and final.facts.recorded))
    slides = _slides(state, show) if show else []
    if award := on_stage(state):
        slides = [Slide("ceremony", [award])]
    slides = slides or [slide for kind in usual for slide in _slides(state, kind)]
    return event_page(
        request,
        "room/display/page.html",
        state,
        slides=slides,
        round=state.current_round,
        summary=final if any(slide.kind == "final" for slide in slides) else None,
        band=_band(state),
        show=show,
        seconds=seconds,
    )


def _band(state: EventState) -> Band:
    lengths = [len(each.text) for each in state.announced]
    wordy = max(lengths, default=0) > _LETTERS_IN_A_LINE
    lines = sum(ceil(length / (_LETTERS_IN_A_LINE * (4 if wordy else 1))) for length in lengths)
    return Band(min(lines, 3), wordy)


def _final(db: Database, state: EventState) -> SummaryPage | None:
    round_ = state.current_round
    if not (round_ and round_.final):
        return None
    return SummaryPage(summary_of(view_game(db, PUBLIC, state.games[round_.number][0].id)), None)


def _usual_kinds(state: EventState, *, recorded: bool) -> list[Kind]:
    """While the finalists keep a record, the spectators see nothing else."""
    round_ = state.current_round
    if round_ is None:
        return ["welcome", "players"]
    scores: list[Kind] = ["front", "standings", "clubs"]
    if awaits_ceremony(state):
        return ["waiting"]
    if state.champion:
        return ["podium", "prizes", *scores]
    if round_.final:
        return ["final"] if recorded else ["final", *scores]
    if not state.unfinished:
        return scores
    if state.settings.league:
        return ["pairings", *scores]
    if clock_state(round_) == "ready":
        return ["pairings"]  # Everyone is looking for his table.
    if not any(row.rounds and row.points for row in state.standings.rows):
        return ["pairings", "clock"]
    return ["pairings", *scores, "clock"]


def _slides(state: EventState, kind: Kind) -> list[Slide]:
    round_ = state.current_round
    match kind:
        case "players":
            return _paged(kind, sorted(state.ranked, key=lambda player: sort_key(player.name)))
        case "pairings" if round_:
            return _paged(kind, by_name(state, round_))
        case "standings" if round_:
            return _paged(kind, list(state.standings.rows))
        case "clubs" if round_:
            return _paged(kind, state.club_standings)
        case "front" if state.settings.declared:
            return [Slide(kind)]
        case "prizes" if len(awards := public_awards(state)) > 1:
            return _paged(kind, awards)
        case "waiting" if awaits_ceremony(state):
            return [Slide(kind, open_votes(state))]
        case "welcome":
            return [Slide(kind)]
        case "clock" if round_ and not state.settings.league:
            return [Slide(kind)]
        case "final" if round_ and round_.final:
            return [Slide(kind)]
        case "podium" if state.champion:
            return [Slide(kind)]
    return []


def _paged(kind: Kind, lines: list[Any]) -> list[Slide]:
    starts = range(0, len(lines), LINES)
    return [
        Slide(kind, lines[start : start + LINES], number, len(starts))
        for number, start in enumerate(starts, 1)
    ]
