"""Players, their lists, and what a judge holds for or against them."""

from datetime import datetime
from random import SystemRandom

from sqlalchemy import JSON, UniqueConstraint, false
from sqlmodel import AutoString, Field, SQLModel

from app.rules.event import PlayerStatus
from app.rules.event.declared import Declaration
from app.rules.event.door_codes import draw_code
from app.store.tables.base import (
    NEVER_REUSE_IDS,
    Document,
    SerialTable,
    belongs_to,
    closed_column,
    json_column,
    utc_now,
)


def new_door_code() -> str:
    return draw_code(SystemRandom())


class Player(SerialTable, table=True):
    __table_args__ = (UniqueConstraint("event_id", "name_key"), NEVER_REUSE_IDS)

    event_id: int = belongs_to("event")
    number: int
    """Order of entry in the event. Lots are drawn by it, so they survive export and import."""
    name: str
    name_key: str = Field(index=True)
    club: str | None = None
    contact: str | None = None
    status: PlayerStatus = closed_column(PlayerStatus.ACTIVE)
    had_place: bool = True
    """False for somebody who has only ever been on the waiting list, and so is not ranked."""
    checked_in: bool = False
    stand_by: bool = False
    fixed_table: int | None = None
    created_at: datetime = Field(default_factory=utc_now)
    visitor: str | None = None
    """The `visitor_mark` of somebody who registered himself. It is never shown or exported."""
    side: Declaration = Field(
        default="either", sa_type=AutoString, sa_column_kwargs={"server_default": "either"}
    )
    """It binds him only where sides are declared (P12): see `EventSettings.declaration`."""
    shares_contact: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Whether his opponents in a league see `contact` (L5)."""
    sits_out: list[int] = Field(
        default_factory=list, sa_type=JSON, sa_column_kwargs={"server_default": "[]"}
    )
    """The rounds of a league that he does not play (L5)."""
    paid: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    answers: dict[str, str] = Field(
        default_factory=dict, sa_type=JSON, sa_column_kwargs={"server_default": "{}"}
    )
    """By the question's words, so that none is lost or misfiled when the questions change."""
    door_code: str = Field(default_factory=new_door_code, sa_column_kwargs={"server_default": ""})
    """Not hashed: his page shows it, and a judge can tell it to him."""


class ArmyList(SQLModel, table=True):
    """What a player chose for one side, and the battalion that it made at the time."""

    __tablename__ = "army_list"

    player_id: int = belongs_to("player", primary_key=True)
    side: str = Field(primary_key=True)
    selection: Document = json_column()
    battalion: Document = json_column()
    approved: bool = True
    """False while a typed-in battalion waits for a judge (B10)."""


class Adjustment(SerialTable, table=True):
    """Tournament points that a judge added or took away (P8)."""

    __table_args__ = NEVER_REUSE_IDS

    event_id: int = belongs_to("event")
    player_id: int = belongs_to("player")
    points: int
    reason: str


class JudgeCall(SerialTable, table=True):
    """A player's request for a judge."""

    __tablename__ = "judge_call"
    __table_args__ = NEVER_REUSE_IDS

    event_id: int = belongs_to("event")
    player_id: int = belongs_to("player")
    table: int | None = None
    note: str = ""
    at: datetime = Field(default_factory=utc_now)
    answered: bool = False
