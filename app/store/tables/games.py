"""Rounds, their games, and each game's scenario."""

from datetime import date, datetime
from typing import cast

from sqlalchemy import UniqueConstraint
from sqlmodel import AutoString, Field, SQLModel

from app.rules.event import GameStatus, round_title
from app.rules.event.declared import GameSides, sides_by_seat
from app.rules.terms import SIDES, Seat, Side
from app.store.tables.base import (
    NEVER_REUSE_IDS,
    Document,
    SerialTable,
    belongs_to,
    closed_column,
    json_column,
    optional_json_column,
)


class Round(SerialTable, table=True):
    __table_args__ = (UniqueConstraint("event_id", "number"), NEVER_REUSE_IDS)

    event_id: int = belongs_to("event")
    number: int
    final: bool = False
    published: bool = False
    bye_id: int | None = Field(default=None, foreign_key="player.id")
    note: str = ""
    """Why the bye went where it did, or why a judge named these finalists."""
    clock_seconds: float = 0
    """Time played up to the last pause."""
    clock_running_since: datetime | None = None
    last_day: date | None = None
    """Only in a league."""

    @property
    def title(self) -> str:
        return round_title(self.number, final=self.final)

    @property
    def in_a_sentence(self) -> str:
        """At the start of one."""
        return "The final" if self.final else self.title


class Game(SerialTable, table=True):
    """A pairing and its result. Points are worked out from `result`, never stored."""

    __table_args__ = NEVER_REUSE_IDS

    event_id: int = belongs_to("event")
    round_id: int = belongs_to("round")
    table: int
    a_id: int = Field(foreign_key="player.id", index=True)
    b_id: int = Field(foreign_key="player.id", index=True)
    reason: str = ""
    revision: int = 0
    result_revision: int = 0
    """The revision at which its result or its players last changed."""
    scenario_revision: int = 0
    """The revision at which what a score sheet is scored on last changed."""
    axis: str | None = None
    """The seat that plays Axis, once sides are set."""
    roll_off: Document | None = optional_json_column()
    extra_minutes: int = 0
    status: GameStatus = closed_column(GameStatus.PLAYING)
    result: Document | None = optional_json_column()
    """A `Result`. Until it is final it holds none of the marker values that Adjutant keeps."""
    reported_by: str | None = None
    dispute: str | None = None
    declared: GameSides | None = Field(default=None, sa_type=AutoString)
    """The sides that come with the pairing (P12). They hold even if no scenario can be made."""
    last_day: date | None = None
    """Every game of a league has one, and no other game. It then has a clock of its own."""
    clock_seconds: float = Field(default=0, sa_column_kwargs={"server_default": "0"})
    clock_running_since: datetime | None = None
    final_at: datetime | None = Field(default=None, index=True)
    """When its report becomes final unless it is answered (L4)."""

    @property
    def place(self) -> str:
        """A league's games have no table, so there `table` only counts them."""
        return f"{'game' if self.last_day else 'table'} {self.table}"

    @property
    def title(self) -> str:
        return self.place.capitalize()

    @property
    def where(self) -> str:
        return f"{'in' if self.last_day else 'on'} {self.place}"

    @property
    def is_exercise(self) -> bool:
        """Both play one side. `axis` is then only the seat that has Axis's colour on the map."""
        return self.declared in SIDES

    @property
    def sides(self) -> dict[Seat, Side]:
        """Empty until they are settled."""
        settled = self.declared or cast(Seat | None, self.axis)
        return sides_by_seat(settled) if settled else {}


class Scenario(SQLModel, table=True):
    """The bulky part of a game, kept apart so that pairing and standings never load it."""

    game_id: int = belongs_to("game", primary_key=True)
    battalions: Document = json_column()
    """The `Battalion` in each seat, as it was when sides were set."""
    layout: Document | None = optional_json_column()
    """The `Layout`, with its secret marker values."""
    setup: Document | None = optional_json_column()
    """How far the players' set-up has come."""
    queried_by: str | None = None
    """The seat that has asked to choose sides again, until the other answers."""
