"""A pile of paper slips, entered from the keyboard: one line each."""

import re

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.errors import Invalid
from app.rules.event import GameStatus, Result
from app.rules.scoring import MAX_POINTS, Points
from app.rules.terms import SEATS
from app.services.games import slips
from app.services.games.slips import Slip
from app.services.guidance.desk import read_to_do
from app.services.judging.log import read_log
from app.services.judging.undo import undoable
from app.web.console.desk import PREFIX, AtDesk, Desk, console_page
from app.web.kit import Posted, redirect

router = APIRouter(prefix=PREFIX + "/slips")

_RECENT = 8
# Any key of a number pad separates. A minus sign after a space is no separator but a mistake.
_SEPARATOR = r"(?:\s*[+*/.,;:]\s*|\s+-\s+|\s+|-)"
_TABLE = r"(\d{1,5})"
_POINTS = r"(\d{1,3}(?:ac?|ca?)?|x)"
_SLIP = re.compile(_SEPARATOR.join((_TABLE, _POINTS, _POINTS)))
_MARKS_AGREE = r"(?!.*(?:a.*a|c.*c|x.*[ac]|[ac].*x))"
_SO_FAR = (
    rf"^{_MARKS_AGREE}{_TABLE}"
    rf"(?:{_SEPARATOR}{_POINTS}(?:{_SEPARATOR}{_POINTS}$)?)?(?:{_SEPARATOR}|\s-)?$"
)
"""A slip that is still being typed, for the page's script to read back."""


def read_slip(line: str) -> Slip:
    """Such as "12 7 3". An x is an absence; c marks who conceded, and a who played Axis."""
    if not (match := _SLIP.fullmatch(line.strip().lower())):
        raise Invalid(
            f"Type the table, then each player's points (0 to {MAX_POINTS}), such as 12 7 3.",
            field="slip",
        )
    table, a, b = match.groups()
    conceded, axis = (
        [seat for seat, text in zip(SEATS, (a, b), strict=True) if mark in text] for mark in "ca"
    )
    if len(conceded) + ("x" in (a, b)) > 1:
        raise Invalid("One player concedes, to an opponent who is there.", field="slip")
    if len(axis) + ("x" in (a, b)) > 1:
        raise Invalid("Add a for the one player who was Axis, in a game played.", field="slip")
    if "x" in (a, b):
        return Slip(int(table), Result(no_show="both" if a == b else "a" if a == "x" else "b"))
    points = Points(a=int(a.rstrip("ac")), b=int(b.rstrip("ac")))
    result = Result(points=points, conceded=conceded[0] if conceded else None)
    return Slip(int(table), result, axis[0] if axis else None)


@router.get("")
def show_slips(request: Request, db: Db, desk: AtDesk, round: int = 0) -> Response:
    to_do = read_to_do(db, desk.actor, desk.slug)
    state = to_do.state
    round_ = next((r for r in state.rounds_in_play if r.number == round), state.current_round)
    games = state.games[round_.number] if round_ else []
    ids = {game.id for game in games}
    entries = [entry for entry in read_log(db, desk.actor, desk.slug) if entry.game_id in ids]
    standing = undoable(db, desk.actor, desk.slug, entries)
    recent = [entry for entry in entries if entry.id in standing][:_RECENT]
    return console_page(
        request,
        "console/slips.html",
        Desk(desk.actor, state),
        to_do=to_do,
        round=round_,
        games=sorted(games, key=lambda game: game.status == GameStatus.FINAL),
        high={game.id for game in games if slips.looks_mistyped(state, game)},
        recent=recent,
        undoable=standing,
        slip_so_far=_SO_FAR,
    )


@router.post("")
def enter_slip(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    slip = read_slip(form.text("slip"))
    read_back = slips.enter_slip(db, desk.actor, desk.slug, form.integer("round"), slip, form.seen)
    return redirect(request, None, read_back)
