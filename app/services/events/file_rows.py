"""Makes an event's rows say what a file says. Whatever is in both keeps its row, and so its id."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import merge
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import func
from sqlmodel import Session, SQLModel, col, delete, insert, select

from app.files.event import EventFile, GamePlace, Part
from app.rules.battle import Record
from app.rules.event import LogAction
from app.rules.event.actions import LOCAL_ACTIONS
from app.rules.spelling import name_key
from app.services.entries.ties import tie_entries, tie_renamed
from app.services.events.comparison import only_in, same_entries
from app.services.events.logos import keep_logo
from app.services.games.battles import keep_record
from app.store.tables import (
    Adjustment,
    Announcement,
    ArmyList,
    Battle,
    Event,
    Game,
    JudgeCall,
    LogEntry,
    Player,
    Prize,
    Round,
    Ruling,
    Scenario,
    TableTerrain,
)

Table = TypeVar("Table", bound=SQLModel)
Columns = dict[str, Any]
Ids = Mapping[Any, int]

_LOG_BATCH = 1000


def write_rows(session: Session, event: Event, file: EventFile) -> None:
    event.name = file.name
    event.settings = file.settings.model_dump(mode="json")
    event.terrain = file.terrain.model_dump(mode="json")
    keep_logo(session, event, file.logo)
    log = _rows(event, LogEntry).order_by(col(LogEntry.id))
    only_here = list(only_in(session.exec(log), file.log))
    local = [line for line in only_here if line.action in LOCAL_ACTIONS]
    links = (line for line in local if line.action == LogAction.PLAYER_LINK)
    relinked = {line.player_id for line in links if "code_kept" not in (line.after or {})}

    players, gone = _write_players(session, event, file, relinked)
    ids = {row.number: row.id for row in players}
    games = _write_rounds(session, event, file, ids, parted=len(local) < len(only_here))
    _write_records(session, event, file, ids)
    for player in gone:  # Last, because games and rounds refer to them.
        session.delete(player)
    session.flush()
    _write_log(session, event, file, ids, games, local)


def _rows(event: Event, table: type[Table]) -> Any:
    return select(table).filter_by(event_id=event.id)


def _columns(part: Part, *but: str) -> Columns:
    """The fields that are stored as they stand, in columns of the same names."""
    return {name: value for name, value in part if name not in but}


def _match(
    session: Session, table: type[Table], stored: Any, wanted: Iterable[Columns], *key: str
) -> tuple[list[Table], list[Table]]:
    """The row for each of the wanted, changed or new; and the stored rows that are left over."""
    unused: defaultdict[tuple[Any, ...], list[Table]] = defaultdict(list)
    for row in session.exec(stored):
        unused[tuple(getattr(row, name) for name in key)].append(row)
    rows = []
    for columns in wanted:
        same = unused[tuple(columns[name] for name in key)]
        rows.append(same.pop(0).sqlmodel_update(columns) if same else table(**columns))
    session.add_all(rows)
    session.flush()
    return rows, [row for left in unused.values() for row in left]


def _replace(
    session: Session, table: type[Table], stored: Any, wanted: Iterable[Columns], *key: str
) -> list[Table]:
    rows, left = _match(session, table, stored, wanted, *key)
    for row in left:
        session.delete(row)
    session.flush()
    return rows


def _write_players(
    session: Session, event: Event, file: EventFile, relinked: set[int | None]
) -> tuple[list[Player], list[Player]]:
    """The file's players, and those to delete. A door code that was replaced here stays so."""
    here = session.exec(_rows(event, Player)).all()
    same = same_entries(here, file.players)
    earlier_names = {row.id: row.name for row in same.values()}
    for row in here:
        row.name_key = f" {row.id}"  # Out of the way, since another entry may now have its name.
    session.flush()
    filed, rows = sorted(file.players, key=lambda player: player.number), []
    for each in filed:
        row = same.get(each.number)
        keeps_code = each.door_code is None or (row is not None and row.id in relinked)
        columns = _columns(each, "lists", *["door_code"] * keeps_code)
        columns |= {"event_id": event.id, "name_key": name_key(each.name)}
        rows.append(row.sqlmodel_update(columns) if row else Player(**columns))
    session.add_all(rows)
    session.flush()
    tie_entries(session, event, [row for row in rows if row.id not in earlier_names])
    for row in same.values():
        if row.name_key != name_key(earlier_names[row.id]):
            tie_renamed(session, event, row, earlier_names[row.id])
    lists = (
        {
            "player_id": row.id,
            "side": side,
            "selection": each.selection.model_dump(mode="json", exclude_none=True),
            "battalion": each.battalion.model_dump(mode="json"),
            "approved": each.approved,
        }
        for row, player in zip(rows, filed, strict=True)
        for side, each in player.lists.items()
    )
    stored = select(ArmyList).join(Player).where(Player.event_id == event.id)
    _replace(session, ArmyList, stored, lists, "player_id", "side")
    return rows, [row for row in here if row.id not in earlier_names]


def _write_rounds(
    session: Session, event: Event, file: EventFile, players: Ids, *, parted: bool
) -> Ids:
    """Returns the games' ids, by their places."""
    wanted = (
        {"event_id": event.id, "bye_id": players.get(each.bye), **_columns(each, "bye", "games")}
        for each in file.rounds
    )
    rounds, withdrawn = _match(session, Round, _rows(event, Round), wanted, "number")
    filed, stored = file.games, _rows(event, Game)
    earlier = {game.id: game.revision for game in session.exec(stored)}
    wanted = (
        {
            "event_id": event.id,
            "round_id": rounds[place.round - 1].id,
            "a_id": players[game.a],
            "b_id": players[game.b],
            "result": game.result and game.result.model_dump(mode="json", exclude_none=True),
            "roll_off": game.roll_off and game.roll_off.model_dump(mode="json"),
            **_columns(game, "a", "b", "result", "roll_off", "scenario", "battle"),
        }
        for place, game in filed.items()
    )
    games = _replace(session, Game, stored, wanted, "round_id", "a_id", "b_id")
    for game in games:
        if (before := earlier.get(game.id, -1)) > game.revision or parted:
            # No page that was drawn from the copy here may pass for one of the file's.
            game.revision = max(game.revision, before + 1)
        game.result_revision = game.scenario_revision = game.revision
    for round_ in withdrawn:
        session.delete(round_)
    rows = dict(zip(filed, games, strict=True))
    _write_games(session, event, file, rows)
    return {place: row.id for place, row in rows.items()}


def _write_games(
    session: Session, event: Event, file: EventFile, rows: Mapping[GamePlace, Game]
) -> None:
    filed = file.games
    scenarios = (
        {"game_id": rows[place].id, "queried_by": None, **game.scenario.model_dump(mode="json")}
        for place, game in filed.items()
        if game.scenario
    )
    in_event = Game.event_id == event.id
    _replace(session, Scenario, select(Scenario).join(Game).where(in_event), scenarios, "game_id")
    # A record's row stays, emptied if need be, so that its revision goes on rising.
    battles = {x.game_id: x for x in session.exec(select(Battle).join(Game).where(in_event))}
    for place, game in filed.items():
        row = rows[place]
        if game.battle or row.id in battles:
            battle = battles.get(row.id) or Battle(game_id=row.id)
            session.add(keep_record(battle, row, game.battle or Record()))


def _write_records(session: Session, event: Event, file: EventFile, players: Ids) -> None:
    def replace(table: type[Table], wanted: Iterable[Columns], *key: str) -> None:
        own = ({"event_id": event.id, **columns} for columns in wanted)
        _replace(session, table, _rows(event, table), own, *key)

    def of_player(part: Any) -> Columns:
        return {"player_id": players[part.player], **_columns(part, "player")}

    replace(TableTerrain, (table.model_dump(mode="json") for table in file.tables), "number")
    replace(Ruling, map(_columns, file.rulings), "title", "text")
    replace(Prize, map(_columns, file.prizes), "kind", "title")
    replace(Announcement, map(_columns, file.announcements), "at")
    replace(Adjustment, map(of_player, file.adjustments), "player_id", "points", "reason")
    replace(JudgeCall, map(of_player, file.calls), "player_id", "at")


def _write_log(
    session: Session,
    event: Event,
    file: EventFile,
    players: Ids,
    games: Ids,
    local: Sequence[LogEntry],
) -> None:
    """The file's, and among it what only this server has, such as its looks at secrets."""
    own = col(LogEntry.event_id) == event.id
    last = session.exec(select(func.max(LogEntry.id)).where(own)).one() or 0
    filed = (
        _columns(entry, "game", "player")
        | {"game_id": games.get(entry.game), "player_id": players.get(entry.player)}
        for entry in file.log
    )
    kept = [line.model_dump(exclude={"id", "event_id"}) for line in local]
    lines = merge(filed, kept, key=lambda line: line["at"])
    # The log can be most of a file, and an object for each row would cost many times its size.
    while batch := list(islice(lines, _LOG_BATCH)):
        session.connection().execute(insert(LogEntry).values(event_id=event.id), batch)
    # Only now, or SQLite would give the old ids again, and an old page's Undo would hit another.
    session.exec(delete(LogEntry).where(own, col(LogEntry.id) <= last))
