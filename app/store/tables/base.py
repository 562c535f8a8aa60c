"""What every table shares."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Dialect, String, TypeDecorator
from sqlalchemy.orm.attributes import instance_state
from sqlmodel import Field, SQLModel

metadata = SQLModel.metadata
# SQLite migrations rebuild tables, and can only carry over a constraint that has a name.
metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

Document = dict[str, Any]
"""A JSON column. Changes inside one are not tracked: assign a new value."""

NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
"""For rows that can be deleted: a page left open must not reach another row by the old id."""


def utc_now() -> datetime:
    return datetime.now(UTC)


def json_column() -> Any:
    return Field(default_factory=dict, sa_type=JSON)


def optional_json_column() -> Any:
    return Field(default=None, sa_type=JSON(none_as_null=True), nullable=True)


class _Closed(TypeDecorator[StrEnum]):
    """Plain text in the database, so that a new member needs no migration."""

    impl = String
    cache_ok = True

    def __init__(self, members: type[StrEnum]) -> None:
        super().__init__()
        self.members = members

    def process_bind_param(self, value: StrEnum | None, dialect: Dialect) -> str | None:
        return value and self.members(value).value

    def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
        return self.members(value) if value else None


def closed_column(default: StrEnum, **options: Any) -> Any:
    column: Any = _Closed(type(default))
    return Field(default=default, sa_type=column, **options)


def belongs_to(table: str, **options: Any) -> Any:
    """A reference to the row that owns this one, and takes it along when deleted."""
    options.setdefault("index", not options.get("primary_key"))
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", **options)


class SerialTable(SQLModel):
    """A row with a serial id, which the database gives it at the first flush."""

    id: int = Field(default=None, primary_key=True)

    def freeze(self) -> None:
        """For a row that threads will share: from now on, changing it is an error."""
        instance_state(self).info["frozen"] = True

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] != "_" and "frozen" in instance_state(self).info:
            raise AttributeError(f"This {type(self).__name__} is shared. Load it in a write.")
        super().__setattr__(name, value)
