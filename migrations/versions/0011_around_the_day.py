"""Keep logos, announcements, webhooks, and each entry's payment, answers and door code."""

from random import SystemRandom
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlmodel.sql.sqltypes import UTCDateTime

revision = "0011"
down_revision = "0010"


def _owned(table: str, owner: str, required: dict[str, Any], **optional: Any) -> None:
    key = f"{owner}_id"
    op.create_table(
        table,
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column(key, sa.Integer, nullable=False),
        *(sa.Column(name, type_, nullable=False) for name, type_ in required.items()),
        *(sa.Column(name, type_) for name, type_ in optional.items()),
        sa.ForeignKeyConstraint(
            [key], [f"{owner}.id"], name=op.f(f"fk_{table}_{key}"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f(f"ix_{table}_{key}"), table, [key])


def upgrade() -> None:
    for table, name in (("event", "away"), ("event", "imported"), ("player", "paid")):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("event", sa.Column("logo", sa.String))
    op.add_column("player", sa.Column("answers", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("player", sa.Column("door_code", sa.String, nullable=False, server_default=""))
    op.create_table(
        "logo",
        sa.Column("event_id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("png", sa.String, nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"], ["event.id"], name=op.f("fk_logo_event_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event_id", name=op.f("pk_logo")),
    )
    text, moment = sa.String, UTCDateTime
    announcement = {"text": text, "at": moment, "shown_until": moment}
    _owned("announcement", "event", announcement, ends_at=moment)
    hook = {"url": text, "format": text, "secret": text, "stopped": sa.Boolean, "next_at": moment}
    _owned("webhook", "event", hook, troubled_until=moment, champion_told=sa.Integer)
    delivery = dict.fromkeys(("key", "type", "subject", "status", "outcome"), text)
    delivery |= {"data": sa.JSON, "at": moment, "attempts": sa.Integer}
    _owned("delivery", "webhook", delivery, about=sa.Integer)
    op.create_index(op.f("ix_delivery_status"), "delivery", ["status"])
    _draw_door_codes()


def _draw_door_codes() -> None:
    connection, dice = op.get_bind(), SystemRandom()
    codes = [
        {"id": id_, "code": "".join(dice.choices("34679ACDEFGHJKMNPQRTUVWXY", k=6))}
        for id_ in connection.exec_driver_sql("SELECT id FROM player").scalars()
    ]
    if codes:
        connection.execute(sa.text("UPDATE player SET door_code = :code WHERE id = :id"), codes)
