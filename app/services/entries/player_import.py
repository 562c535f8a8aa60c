"""Enter a list of players at once: all of them or none."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from sqlmodel import select

from app.files.player_rows import ListedPlayer
from app.files.players import Choices, PlayerList, read_players
from app.rules.event import LogAction, PlayerStatus
from app.rules.spelling import name_key
from app.rules.words import counted, listed
from app.services.core.access import Actor
from app.services.core.change import change
from app.services.core.reading import read_event_as_judge
from app.services.entries.players import NewPlayer, add_players
from app.store.database import Database
from app.store.tables import Player

Named = TypeVar("Named", ListedPlayer, NewPlayer)


@dataclass(frozen=True)
class Preview:
    file: PlayerList
    new: list[ListedPlayer]
    entered: set[int]
    """The rows of players whom the event has already."""
    warnings: list[str]


@dataclass(frozen=True)
class Imported:
    added: int
    warnings: list[str]


def preview_players(
    db: Database, actor: Actor, slug: str, data: bytes, choices: Choices
) -> Preview:
    """What importing this file would do, if its `check` passes."""
    state = read_event_as_judge(db, actor, slug)
    taken = {player.name_key for player in state.players.values()}
    file = read_players(data, replace(choices, questions=state.settings.questions))
    entered = {row.row for row in file.rows if name_key(row.name) in taken}
    new = [entry for entry in file.entries if entry.row not in entered]
    _, skipped = _sift([entry for entry in file.entries if entry.row in entered], taken)
    return Preview(file, new, entered, [*file.warnings, *skipped])


def import_players(
    db: Database, actor: Actor, slug: str, data: bytes, choices: Choices
) -> Imported:
    file = preview_players(db, actor, slug, data, choices).file
    imported = enter_players(db, actor, slug, file)
    return Imported(imported.added, [*file.warnings, *imported.warnings])


def enter_players(db: Database, actor: Actor, slug: str, file: PlayerList) -> Imported:
    """Add those who are not yet entered. They get their private links on their cards."""
    file.check()
    entries = [
        NewPlayer(name=e.name, club=e.club, contact=e.contact, answers=e.answers, paid=e.paid)
        for e in file.entries
    ]
    with change(db, actor, slug) as current:
        taken = select(Player.name_key).where(Player.event_id == current.event.id)
        new, warnings = _sift(entries, current.session.exec(taken).all())
        players = add_players(current, new)
        if players:
            names = [player.name for player in players]
            summary = f"Imported {counted(len(names), 'player')}"
            current.log(
                LogAction.PLAYER_IMPORT, summary, after={"players": listed(names, separator="; ")}
            )
        if waiting := [player.name for player in players if player.status == PlayerStatus.WAITING]:
            warnings.append(
                f"The event is full, so on the waiting list: {listed(waiting, separator='; ')}."
            )
    return Imported(len(players), warnings)


def _sift(entries: Sequence[Named], entered: Collection[str]) -> tuple[list[Named], list[str]]:
    """The new players, and a warning about any others."""
    taken, new, skipped = set(entered), [], []
    for entry in entries:
        if (key := name_key(entry.name)) in taken:
            skipped.append(entry.name)
        else:
            taken.add(key)
            new.append(entry)
    if not skipped:
        return new, []
    return new, [f"Already entered, so skipped: {listed(skipped, separator='; ')}."]
