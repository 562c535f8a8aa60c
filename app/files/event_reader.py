"""Reads an event file, and refuses one that is damaged, newer or at odds with itself."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from app.errors import Invalid
from app.files.event import (
    FORMAT,
    VERSION,
    EventFile,
    FiledGame,
    FiledLogEntry,
    FiledPlayer,
    FiledRound,
    Number,
    Outcome,
    Part,
    Points,
)
from app.files.text import decode_text
from app.files.workbook import is_workbook
from app.rules.event import LogAction, PlayerStatus
from app.rules.event.actions import RESULT_ACTIONS
from app.rules.spelling import name_key
from app.rules.swiss.round_robin import rounds_for
from app.rules.words import fault_reason

Model = TypeVar("Model", bound=BaseModel)
Value = TypeVar("Value", bound=Hashable)

_DEEPEST = 20
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_NOT_AN_EVENT = "This is not an event file. Use the .json file that “Export the event” saves."


class _StatusChange(Part):
    status: PlayerStatus


class _Swap(Part):
    round: Number
    entries: tuple[Number, Number]
    opponents: tuple[int | str | None, int | str | None]


def damaged(cause: str) -> Invalid:
    return Invalid(f"This event file is damaged, so nothing was imported. {cause}")


def read_event_file(data: bytes) -> EventFile:
    document = _parse(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Invalid(_NOT_AN_EVENT)
    version = document.get("version")
    if not isinstance(version, int | float) or isinstance(version, bool):
        raise damaged("It does not say which version of the format it has.")
    if version > VERSION:
        raise Invalid(
            f"This file was written by a newer Adjutant: it has format version {version}, and this "
            f"installation reads up to version {VERSION}. Upgrade Adjutant, then import it."
        )
    _check_storable(document, ())
    file = _validated(EventFile, document)
    if fault := next(_contradictions(file), None):
        raise damaged(fault)
    return file


def _parse(data: bytes) -> Any:
    text = "" if is_workbook(data) else decode_text(data)
    if not text.lstrip().startswith("{"):
        raise Invalid(_NOT_AN_EVENT)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise damaged(f"It is cut short or is not valid JSON, at {place}.") from None
    except (RecursionError, ValueError):
        raise damaged("It is nested too deeply, or holds a number that is too long.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise damaged(f"The key {ascii(_repeated(key for key, _ in pairs))[:80]} is given twice.")
    return members


def _check_storable(value: object, place: tuple[str | int, ...]) -> None:
    if len(place) > _DEEPEST:
        raise _damaged_at(place, "nested too deeply")
    if isinstance(value, dict):
        for key, item in value.items():
            _check_storable(key, place)
            _check_storable(item, (*place, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check_storable(item, (*place, index))
    elif isinstance(value, str) and _UNSTORABLE.search(value):
        raise _damaged_at(place, "holds NUL or half a surrogate pair, which is not text")
    elif isinstance(value, int | float) and not -(2**64) < value < 2**64:
        raise _damaged_at(place, "is not a number of a usable size")


def _damaged_at(place: Iterable[str | int], reason: str) -> Invalid:
    path = ".".join(str(part)[:40] for part in place) or "the top"
    return damaged(f"At {path}: {reason[:300]}.")


def _validated(model: type[Model], data: object, *place: str | int) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise _damaged_at((*place, *fault["loc"]), fault_reason(fault)) from None


def _repeated(values: Iterable[Value]) -> Value | None:
    return next((value for value, count in Counter(values).items() if count > 1), None)


def _contradictions(file: EventFile) -> Iterator[str]:
    players = {player.number: player for player in file.players}
    if not -(2**63) <= int(file.seed) < 2**63:
        yield "Its seed is too large."
    if number := _repeated(player.number for player in file.players):
        yield f"Two players have the number {number}."
    if key := _repeated(name_key(player.name) for player in file.players):
        yield f"{next(p.name for p in file.players if name_key(p.name) == key)} is entered twice."
    if sum(player.stand_by and player.status == PlayerStatus.ACTIVE for player in file.players) > 1:
        yield "It has more than one stand-by."
    if number := _repeated(table.number for table in file.tables):
        yield f"Table {number} has its terrain twice."

    for number, round_ in enumerate(file.rounds, 1):
        if round_.number != number:
            yield f"Round {round_.number} stands where round {number} should."
        if number > file.settings.last_round or round_.final != (number > file.settings.rounds):
            yield f"Round {number} does not fit the number of rounds in its settings."
        if not round_.published and number < len(file.rounds):
            yield f"Round {number} is a draft, but a later round is paired."
        yield from (f"Round {number} {fault}." for fault in _round_faults(round_, players))
    yield from _format_faults(file)

    named = [
        *(("An adjustment", each.player) for each in file.adjustments),
        *(("A call for a judge", each.player) for each in file.calls),
        *(("The log", each.player) for each in file.log if each.player),
    ]
    for what, number in named:
        if number not in players:
            yield f"{what} names player {number}, who is not in the file."
    games, drafts = file.games, [each.number for each in file.rounds if not each.published]
    for index, entry in enumerate(file.log):
        _check_undoable(entry, index)
        if (place := entry.game) and place not in games:
            yield f"The log names round {place.round}, table {place.table}, which has no game."
        elif place and place.round in drafts and entry.action in RESULT_ACTIONS:
            yield f"The log has a result for round {place.round}, which is a draft."


def _format_faults(file: EventFile) -> Iterator[str]:
    settings, games = file.settings, file.games.values()
    dated: list[FiledRound | FiledGame] = [*file.rounds, *games]
    if any(bool(each.last_day) != settings.league for each in dated):
        yield "Every round and game of a league has a last day, and no other has one."
    if not settings.declared and any(game.declared for game in games):
        yield "A game has declared sides, but the event has none."
    active = [player for player in file.players if player.status == PlayerStatus.ACTIVE]
    if sum(not player.stand_by for player in active) > settings.most_players:
        yield f"Its format holds at most {settings.most_players} players."
    if settings.round_robin and any(player.stand_by for player in active):
        yield "A round robin has no stand-by."
    if settings.round_robin and file.rounds:
        first = file.rounds[0]
        if settings.rounds > rounds_for(2 * len(first.games) + bool(first.bye)):
            yield "It has more rounds than its round robin needs."


def _round_faults(round_: FiledRound, players: dict[int, FiledPlayer]) -> Iterator[str]:
    seated = [number for game in round_.games for number in (game.a, game.b)]
    seated += [round_.bye] if round_.bye else []
    may_be_stand_by = set() if round_.final else {game.b for game in round_.games}
    for number in seated:
        if number not in players:
            yield f"seats player {number}, who is not in the file"
        elif not players[number].had_place:
            yield f"seats {players[number].name}, who has never had a place"
        elif players[number].stand_by and number not in may_be_stand_by:
            yield f"has {players[number].name} where a stand-by cannot be"
    if twice := _repeated(seated):
        yield f"seats {players[twice].name} twice"
    if table := _repeated(game.table for game in round_.games):
        yield f"has two games on table {table}"
    if round_.final and len(seated) != 2:
        yield "is the final, which is for two players"
    if not round_.published and any(game.result or game.scenario for game in round_.games):
        yield "is a draft, but has a game that has begun"


def _check_undoable(entry: FiledLogEntry, index: int) -> None:
    """An undo acts on `before` and `after`, so for those kinds they must be as the log writes."""
    shapes: dict[str, type[BaseModel]] = {}
    if entry.action in RESULT_ACTIONS:
        shapes = {"before": Outcome, "after": Outcome}
    elif entry.action in (LogAction.PLAYER_DROP, LogAction.PLAYER_RETURN):
        shapes = {"before": _StatusChange, "after": _StatusChange}
    elif entry.action == LogAction.ROUND_SWAP:
        shapes = {"before": _Swap, "after": _Swap}
    elif entry.action == LogAction.POINTS_ADJUST:
        shapes = {"after": Points}
    for key, shape in shapes.items():
        checked = _validated(shape, getattr(entry, key), "log", index, key)
        stored = checked.model_dump(mode="json")
        if isinstance(checked, Outcome) and checked.result:
            stored["result"] = checked.result.model_dump(mode="json", exclude_none=True)
        setattr(entry, key, stored)
