"""A game's result in words, for the log, a dispute or a refusal."""

from app.rules.event import GameStatus, LogAction, Result
from app.rules.event.differences import Difference, differences
from app.rules.names import NOTE_LIMIT
from app.rules.terms import SEATS, Seat
from app.rules.words import listed
from app.services.core.change import GameChange
from app.services.games.sheets import stored_result, without_secrets

_VERBS = {
    LogAction.RESULT_ENTERED: "entered",
    LogAction.RESULT_CORRECTED: "corrected",
    LogAction.RESULT_REPORTED: "reported",
    LogAction.RESULT_CONFIRMED: "confirmed",
    LogAction.RESULT_DISPUTED: "disputed",
    LogAction.RESULT_CLEARED: "cleared",
    LogAction.RESULT_WITHDRAWN: "withdrawn",
}


def log_summary(current: GameChange, action: LogAction, how: str | None) -> str:
    """Once the game has been changed. `how` takes the place of the action's usual word."""
    title = current.round.title
    summary = f"{title}, {current.game.place}: result {how or _VERBS[action]}"
    return f"{summary}, {describe(current)}" if current.game.result else summary


def describe(current: GameChange) -> str:
    """The game's result in a few words. The totals of a sheet are secret until it is final."""
    result = Result.model_validate(current.game.result)
    if result.no_show == "both":
        return "both players absent"
    if result.no_show:
        return f"{current.player(result.no_show).name} absent"
    conceded = f", conceded by {current.player(result.conceded).name}" if result.conceded else ""
    hidden = result.sheet is not None and current.game.status != GameStatus.FINAL
    if hidden or (points := result.table_points(current.settings.marker_scoring)) is None:
        return f"a score sheet{conceded}"
    a, b = (current.player(seat).name for seat in SEATS)
    return f"{a} {points.a}–{points.b} {b}{conceded}"


def differences_from(current: GameChange, result: Result) -> list[Difference]:
    """Between the game's result and this one."""
    names = {seat: current.player(seat).name for seat in SEATS}
    stored, sent = (without_secrets(current, each) for each in (stored_result(current), result))
    return differences(stored, sent, names)


def clash(current: GameChange, first: Seat, result: Result) -> str:
    """The words of a dispute between two reports that crossed."""
    words = (
        f"The players' reports differ: {current.player(first).name} reported {describe(current)}."
    )
    if result.sheet and stored_result(current).sheet:
        lines = [each.line for each in differences_from(current, result)]
        words += f" They differ on: {listed(lines, most=3, separator='; ')}."
    return words[:NOTE_LIMIT]
