"""Victory points (V1–V6): from the facts on a score sheet to an itemised score."""

from app.rules.scoring.complete import KnownCompany, KnownMarker, complete_sheet, typed_markers
from app.rules.scoring.score import (
    USUAL_MOST,
    Line,
    MarkerScoring,
    Score,
    is_effective,
    score_sheet,
)
from app.rules.scoring.sheet import (
    MAX_POINTS,
    Nearness,
    Points,
    Sheet,
    SheetCompanies,
    SheetCompany,
    SheetMarker,
)

__all__ = [
    "MAX_POINTS",
    "USUAL_MOST",
    "KnownCompany",
    "KnownMarker",
    "Line",
    "MarkerScoring",
    "Nearness",
    "Points",
    "Score",
    "Sheet",
    "SheetCompanies",
    "SheetCompany",
    "SheetMarker",
    "complete_sheet",
    "is_effective",
    "score_sheet",
    "typed_markers",
]
