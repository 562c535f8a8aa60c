"""What the set-up editor is sent, by the API and by its pages alike."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from app.errors import Invalid
from app.render.map import TapeLine, render_map, tape_list
from app.render.map.tape import default_names
from app.rules.table import AttackerForward, Layout, seats_for
from app.rules.table.generator import TableOrder, theme_for
from app.rules.table.layout import TOO_DEEP
from app.rules.table.setup import Setup, SetupView, begin, view_of
from app.rules.terms import SEATS, Seat
from app.services.games import setups
from app.work.queue import WorkQueue
from app.work.tables import queued_table

NAMES = default_names(None)


class Screen(BaseModel):
    """All that an editor shows."""

    view: SetupView
    names: dict[Seat, str]
    map: str = Field(description="SVG, facing the reader.")
    tape: list[TapeLine] = Field(description="Measurements for laying the table out, once set.")
    game_revision: int = Field(0, description="Of two answers, the higher is the later.")

    @classmethod
    def of(
        cls, view: SetupView, names: Mapping[Seat, str], axis: Seat = "a", **more: object
    ) -> Self:
        done, alone = view.step == "done", len(view.own) == 1
        svg = render_map(
            view.layout,
            names,
            view.own[0] if alone and view.edges_chosen else None,
            legend=done,
            zones=view.edges_chosen,
            numbers=done,
            theme=view.theme,
            blocking=view.blocking,
            axis=axis,
        )
        tape = tape_list(view.layout, names) if done else []
        return cls.model_validate({"view": view, "names": names, "map": svg, "tape": tape, **more})

    @classmethod
    def of_game(cls, setup: setups.GameSetup) -> Self:
        names = setup.game.names
        game = setup.game.game
        return cls.of(
            setup.view, names, "b" if game.axis == "b" else "a", game_revision=game.revision
        )


class OpenScreen(Screen):
    setup: Setup = Field(description="Send it back with the next move. It holds the values.")

    @classmethod
    def of_setup(cls, setup: Setup) -> Self:
        return cls.of(view_of(setup, SEATS, visible=()), NAMES, setup=setup)


class NewSetup(TableOrder):
    """With a `seed` it starts from that generated table; without, from an empty one."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"aggression": {"a": 1, "b": 2}}]})

    attacker_forward: AttackerForward = "up_to"

    async def setup(self, work: WorkQueue) -> Setup:
        if self.width < self.depth:
            raise Invalid(TOO_DEEP, field="width")
        if self.seed is None:
            seats = seats_for(self.aggression.a, self.aggression.b)
            layout = Layout(width=self.width, depth=self.depth, seats=seats, terrain=[])
            theme = self.theme
        else:
            layout = await queued_table(work, self, self.seed)
            theme = theme_for(self.seed, self.theme).id
        return begin(
            layout,
            "players" if self.seed is None else "generated",
            SystemRandom(),
            attacker_forward=self.attacker_forward,
            theme=theme,
        )
