"""A database with many finished events: one is played in full, and the rest are its copies."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from app.rules.event import GameStatus, Result
from app.services import demo
from app.services.events.event_export import export_event
from app.services.games.games import view_round
from app.services.games.results import submit_result
from app.services.packs.packs import load_seed_packs
from app.services.rounds.rounds import NewRound, pair
from app.settings import Settings
from app.store.database import open_database
from benchmarks.harness.actors import COMMAND_LINE
from benchmarks.harness.server import FROM_CHECKOUT, Server

PLAYERS = 24
PEOPLE = 1000
_TABLES = ("event", "player", "army_list", "round", "game", "scenario", "log_entry")
_IDS_EACH = 1000
"""More than the rows that one event has in any table."""


def stored_events(data_dir: Path, count: int, program: Sequence[str] = FROM_CHECKOUT) -> str:
    """Make a SQLite database that `program` can serve. Returns an organiser's token.

    The events are `sample-open`, then `sample-open-2` and so on.
    """
    with Server(data_dir, program=program) as server:
        token = server.new_token()
        with server.client(token) as client:
            client.post("/api/v1/events/import", content=finished_event()).raise_for_status()
    with closing(sqlite3.connect(data_dir / "adjutant.db")) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("CREATE TEMP TABLE copies (n)")
        connection.executemany("INSERT INTO copies VALUES (?)", zip(range(1, count)))
        for table in _TABLES:
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(map(_in_copy, columns))
            connection.execute(
                f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table}"
            )
        if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'tie'").fetchone():
            _tie_copies(connection, count)
        connection.commit()
    return token


def _tie_copies(connection: sqlite3.Connection, count: int) -> None:
    """Each copy's players are drawn by lot from the club's people, and take their names."""
    dice = Random(1)
    people = range(PLAYERS + 1, PEOPLE + 1)
    connection.executemany("INSERT INTO person (id, erased) VALUES (?, 0)", zip(people))
    originals = connection.execute("SELECT player_id, event_id FROM tie").fetchall()
    for shift in range(_IDS_EACH, count * _IDS_EACH, _IDS_EACH):
        for (player, event), person in zip(originals, dice.sample(people, PLAYERS), strict=True):
            connection.execute(
                "INSERT INTO tie VALUES (?, ?, ?, 0)", (player + shift, event + shift, person)
            )
            names = f"Sample {person}", f"sample{person}", player + shift
            connection.execute("UPDATE player SET name = ?, name_key = ? WHERE id = ?", names)


def _in_copy(column: str) -> str:
    if column == "slug":
        return "slug || '-' || (n + 1)"
    if column == "seed":
        return "seed + n"  # Or else all would be one event, whose games count once.
    if column == "id" or (column.endswith("_id") and column != "pack_version_id"):
        return f"{column} + n * {_IDS_EACH}"
    return f'"{column}"'


@cache
def finished_event() -> bytes:
    """An event file: three rounds and a final, with lists, generated tables and score sheets."""
    dice = Random(1)
    totals = Result.model_validate({"points": {"a": 7, "b": 4}})
    with TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder), database_url=None, snapshots_kept=0)
        with closing(open_database(settings)) as db:
            load_seed_packs(db)
            slug = demo.build(db, PLAYERS)
            for view in view_round(db, COMMAND_LINE, slug, 2).games:
                if view.game.status != GameStatus.FINAL:
                    submit_result(db, COMMAND_LINE, view.game.id, totals, view.game.revision)
            for number in (3, 4):
                pair(db, COMMAND_LINE, slug, NewRound(number=number))
                for view in view_round(db, COMMAND_LINE, slug, number).games:
                    submit_result(db, COMMAND_LINE, view.game.id, demo.play_table(db, view, dice))
            return export_event(db, COMMAND_LINE, slug).model_dump_json().encode()
