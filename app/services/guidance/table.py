"""What can be done at one table: by either player about sides, and by a judge about anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from app.rules.army import Battalion
from app.rules.event import GameStatus
from app.rules.table.roles import Stance, stance_for
from app.rules.terms import SEATS, SIDES, Seat, Side, other_seat
from app.services.entries.army_lists import Lists
from app.services.games import sides
from app.services.games.clock import why_no_game_clock
from app.services.games.games import GameView
from app.services.games.scenarios import has_score_sheet
from app.services.guidance.offers import Act, Offer

_ROLES: dict[Stance, str] = {"defender": "defend", "attacker": "attack", "meeting": "meet"}


class TableStepKind(StrEnum):
    SET_SIDES = auto()
    ACCEPT_REPORT = auto()
    SETTLE_DISPUTE = auto()


@dataclass(frozen=True)
class TableChoices:
    """For a judge."""

    step: TableStepKind | None
    offers: Sequence[Offer]
    """The step's."""
    form: Literal["totals", "sheet"] | None
    """The result form to start with. None once the result is final."""
    other_sides: Sequence[Offer]
    """Setting the sides, where that is not the step."""
    clear: Offer | None
    may_extend: bool
    reset_clock: bool


@dataclass(frozen=True)
class Prospect:
    """The game that a player would have with this side."""

    side: Side
    own: Battalion | None
    enemy: Battalion | None

    @property
    def role(self) -> str | None:
        if self.own is None or self.enemy is None:
            return None
        return _ROLES[stance_for(self.own.aggression, self.enemy.aggression)]


def table_choices(view: GameView, lists: Mapping[Seat, Lists]) -> TableChoices:
    if view.state.event.away:
        return TableChoices(None, [], None, [], None, may_extend=False, reset_clock=False)
    game, final = view.game, view.game.status == GameStatus.FINAL
    sheet = bool(view.result and view.result.sheet)
    step, offers = None, []
    other_sides = side_offers(view, lists, None, primary=False)
    if view.result and not final:
        disputed = game.status == GameStatus.DISPUTED
        step = TableStepKind.SETTLE_DISPUTE if disputed else TableStepKind.ACCEPT_REPORT
        offers = [Offer(Act.CONFIRM_RESULT, primary=not disputed, game=game)]
    elif other_sides and not (game.axis or game.result):
        step, other_sides = TableStepKind.SET_SIDES, []
        offers = side_offers(view, lists, None) + roll_off_offers(view)
    return TableChoices(
        step,
        offers,
        form=None if final else "sheet" if sheet else "totals",
        other_sides=[] if sides.why_not_change_sides(game) else other_sides,
        clear=Offer(Act.CLEAR_RESULT, game=game) if game.result else None,
        may_extend=not final,
        reset_clock=view.clock != "ready" and not why_no_game_clock(game),
    )


def side_offers(
    view: GameView, lists: Mapping[Seat, Lists], chooser: Seat | None, *, primary: bool = True
) -> list[Offer]:
    """Each way of taking sides that is open to this seat, or for None to a judge."""
    return [
        Offer(
            Act.SET_SIDES,
            primary,
            game=view.game,
            players=(view.players[axis],),
            seat=axis,
            sides=(sides.sides_if(view.game, axis)[chooser],) if chooser else (),
        )
        for axis in ((chooser, other_seat(chooser)) if chooser else SEATS)
        if not sides.why_not_set_sides(view.settings, view.game, view.players, lists, chooser, axis)
    ]


def prospects(lists: Mapping[Seat, Lists], seat: Seat) -> list[Prospect]:
    def battalion(of: Seat, side: Side) -> Battalion | None:
        return lists[of][side].battalion if side in lists[of] else None

    return [
        Prospect(side, battalion(seat, side), battalion(other_seat(seat), opposed))
        for side, opposed in zip(SIDES, reversed(SIDES), strict=True)
    ]


def roll_off_offers(view: GameView) -> list[Offer]:
    refused = sides.why_not_roll_off(view.settings, view.game)
    return [] if refused else [Offer(Act.ROLL_OFF, game=view.game)]


def sheet_is_ready(view: GameView) -> bool:
    return bool(view.scenario and view.layout and has_score_sheet(view.scenario, view.layout))
