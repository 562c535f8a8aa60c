"""A result's score sheet, with what its scenario knows filled in or kept back."""

from app.errors import Code, Conflict
from app.rules.event import GameStatus, Result
from app.rules.scoring import complete_sheet, score_sheet
from app.services.core.change import GameChange
from app.services.games.scenarios import known_companies, known_markers
from app.store.tables import Scenario


def completed(current: GameChange, report: Result) -> Result:
    """The result with all that the server knows filled in, checked by scoring it."""
    sheet = report.sheet
    if sheet is not None:
        scenario = _scenario(current)
        sheet = complete_sheet(sheet, known_markers(scenario), known_companies(scenario))
        score_sheet(sheet, current.settings.marker_scoring)
    return Result(
        sheet=sheet, points=report.points, no_show=report.no_show, conceded=report.conceded
    )


def stored_result(current: GameChange) -> Result:
    result = Result.model_validate(current.game.result)
    return result if current.game.status == GameStatus.FINAL else completed(current, result)


def without_secrets(current: GameChange, result: Result) -> Result:
    """M9: a report that is not final can be shown and logged, so it keeps no hidden value."""
    if result.sheet is None:
        return result
    kept = {marker.id for marker in known_markers(_scenario(current)) if marker.value}
    markers = [
        marker.model_copy(update={"value": None}) if marker.id in kept else marker
        for marker in result.sheet.markers
    ]
    return result.model_copy(update={"sheet": result.sheet.model_copy(update={"markers": markers})})


def _scenario(current: GameChange) -> Scenario:
    if (scenario := current.session.get(Scenario, current.game.id)) is None:
        raise Conflict(
            "A score sheet needs the sides to be set. Set them, or give plain totals.",
            code=Code.SIDES_NOT_SET,
        )
    return scenario
