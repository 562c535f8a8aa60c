"""Write a whole event to one file."""

from collections import defaultdict
from typing import Any, TypeVar

from sqlmodel import Session, SQLModel, col, select

from app.files.event import (
    EventFile,
    FiledAdjustment,
    FiledAnnouncement,
    FiledCall,
    FiledGame,
    FiledList,
    FiledLogEntry,
    FiledPlayer,
    FiledPrize,
    FiledRound,
    FiledRuling,
    FiledScenario,
    FiledTable,
    GamePlace,
    Part,
)
from app.rules.event import GameStatus, LogAction
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.loading import load_state
from app.services.core.lookup import find_event
from app.services.core.state import EventState
from app.services.events.logos import logo_of
from app.services.games.battles import record_of
from app.services.games.terrain import club_terrain
from app.services.packs.packs import pack_of
from app.store.database import Database
from app.store.tables import (
    ArmyList,
    Battle,
    Game,
    JudgeCall,
    LogEntry,
    Player,
    Ruling,
    Scenario,
    TableTerrain,
)

Filed = TypeVar("Filed", bound=Part)
Table = TypeVar("Table", bound=SQLModel)


def export_event(db: Database, actor: Actor, slug: str) -> EventFile:
    """The file holds every marker's value, so while any is secret the log says who took it."""
    with db.read() as session:
        event = find_event(session, slug)
        actor.require_judge(event.id)
        file = event_file(session, load_state(session, event))
    if any(map(_has_secrets, file.games.values())):
        with change(db, actor, slug) as current:
            current.note(
                LogAction.EVENT_EXPORT, "Exported the event, with marker values still secret"
            )
    return file


def _has_secrets(game: FiledGame) -> bool:
    setup = game.scenario.setup if game.scenario else None
    hidden = game.battle.hidden if game.battle else None
    secret = bool(setup and setup.values) or (hidden is not None and not hidden.revealed)
    return game.status != GameStatus.FINAL and secret


def _filed(part: type[Filed], row: SQLModel, **given: Any) -> Filed:
    """A part of the file. Fields that are not given come from the row's columns of those names."""
    taken = {name: getattr(row, name) for name in part.model_fields if name not in given}
    return part.model_validate(taken | given)


def event_file(session: Session, state: EventState) -> EventFile:
    event = state.event
    numbers: dict[int | None, int] = {id_: player.number for id_, player in state.players.items()}
    places: dict[int | None, GamePlace] = {
        game.id: GamePlace(round=number, table=game.table)
        for number, games in state.games.items()
        for game in games
    }

    def rows(table: type[Table], order: Any) -> list[Table]:
        return list(session.exec(select(table).filter_by(event_id=event.id).order_by(order)))

    return EventFile(
        slug=event.slug,
        name=event.name,
        seed=str(event.seed),
        created_at=event.created_at,
        settings=state.settings,
        pack=pack_of(session, event.pack_version_id).data(),
        terrain=club_terrain(event),
        tables=[_filed(FiledTable, table) for table in rows(TableTerrain, TableTerrain.number)],
        players=_players(session, state),
        rounds=_rounds(session, state, numbers),
        adjustments=[
            _filed(FiledAdjustment, each, player=numbers[each.player_id])
            for each in state.adjustments
        ],
        rulings=[_filed(FiledRuling, ruling) for ruling in rows(Ruling, Ruling.id)],
        prizes=[_filed(FiledPrize, prize) for prize in state.prizes],
        announcements=[_filed(FiledAnnouncement, each) for each in reversed(state.announcements)],
        logo=logo_of(session, event),
        calls=[
            _filed(FiledCall, call, player=numbers[call.player_id])
            for call in rows(JudgeCall, JudgeCall.id)
        ],
        log=[
            _filed(FiledLogEntry, e, game=places.get(e.game_id), player=numbers.get(e.player_id))
            for e in rows(LogEntry, LogEntry.id)
        ],
    )


def _players(session: Session, state: EventState) -> list[FiledPlayer]:
    lists: defaultdict[int, dict[str, FiledList]] = defaultdict(dict)
    query = select(ArmyList).join(Player).where(Player.event_id == state.event.id)
    for row in session.exec(query.order_by(col(ArmyList.side).desc())):
        lists[row.player_id][row.side] = _filed(FiledList, row)
    return [_filed(FiledPlayer, each, lists=lists[each.id]) for each in state.players.values()]


def _rounds(
    session: Session, state: EventState, numbers: dict[int | None, int]
) -> list[FiledRound]:
    query = select(Scenario).join(Game).where(Game.event_id == state.event.id)
    scenarios = {row.game_id: _filed(FiledScenario, row) for row in session.exec(query)}
    marked = select(Battle).join(Game).where(Game.event_id == state.event.id)
    battles = {row.game_id: row for row in session.exec(marked)}

    def filed(game: Game) -> FiledGame:
        a, b = numbers[game.a_id], numbers[game.b_id]
        record = record_of(game, battles.get(game.id))
        battle = record if record.made or record.hidden else None
        return _filed(FiledGame, game, a=a, b=b, scenario=scenarios.get(game.id), battle=battle)

    return [
        _filed(
            FiledRound,
            round_,
            bye=numbers.get(round_.bye_id),
            games=[filed(game) for game in state.games[round_.number]],
        )
        for round_ in state.rounds
    ]
