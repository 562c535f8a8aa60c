"""A game's briefing, as one reader may see it."""

from dataclasses import dataclass

from app.rules.army import Battalion
from app.rules.event import GameStatus
from app.rules.table import Layout, hide_values
from app.rules.table.briefing import Briefing, brief
from app.rules.table.setup import TEXTS, Origin
from app.rules.terms import Seat
from app.services.games.games import GameView
from app.services.games.setups import why_closed
from app.services.games.terrain import club_terrain


@dataclass(frozen=True)
class GameBriefing:
    notes: Briefing
    layout: Layout
    """Until the result is final, it has values only for a reader who has just asked."""
    names: dict[Seat, str]
    battalions: dict[Seat, Battalion]
    blocking: list[str]
    origin: Origin | None = None
    """None on the tabletop."""
    theme: str | None = None
    counters: bool = True
    edges_chosen: bool = False
    waiting_for: str | None = None
    """Whose move it is and in which step, while set-up goes on."""
    can_change: bool = False
    """Whether the editor would let this reader do anything."""
    passed_around: bool = False
    """The opponent is using the reader's phone too, so it shows no values for now."""
    may_reveal: bool = False
    """Whether there are secret values that this reader can ask for."""
    revealed: bool = False

    @property
    def axis(self) -> Seat:
        return "a" if self.battalions["a"].side == "axis" else "b"


def briefing_of(game: GameView, *, asked: bool = False) -> GameBriefing | None:
    """None until sides are set. A player who has `asked` gets his own marker values."""
    layout, battalions = game.layout, game.battalions
    if game.scenario is None or layout is None or battalions is None:
        return None
    setup, names = game.setup, game.names
    counters = not (setup and setup.values)
    notes = brief(
        layout,
        battalions,
        names,
        first=setup.first if setup else None,
        kept=setup.kept if setup else bool(layout.terrain),
        counters=counters,
        attacker_forward=(setup or game.state.settings).attacker_forward,
    )
    if setup is None:
        blocking = club_terrain(game.state.event).blocking
        return GameBriefing(notes, layout, names, battalions, blocking)
    step, turn = setup.position.step, setup.position.turn
    still_open = why_closed(setup, game.actor, game.round, game.game) is None
    passed_around = still_open and game.seat is not None and setup.hosts(game.seat)
    going_on = still_open or (setup.origin == "players" and game.game.status == GameStatus.PLAYING)
    final = game.game.status == GameStatus.FINAL
    secret = bool(layout.markers) and not (counters or final)
    may_reveal = secret and game.involved and not passed_around
    revealed = may_reveal and (game.revealed if game.by_judge else asked)
    return GameBriefing(
        notes,
        layout if final or revealed else hide_values(layout),
        names,
        battalions,
        setup.blocking,
        origin=setup.origin,
        theme=setup.theme,
        counters=counters,
        edges_chosen=setup.origin == "generated" or setup.position.edges_chosen,
        waiting_for=f"{names[turn]}: {TEXTS[step].title}" if turn and going_on else None,
        can_change=still_open,
        passed_around=passed_around,
        may_reveal=may_reveal,
        revealed=revealed,
    )
