"""How a file differs from the copy of its event that is here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol, TypeVar

from app.files.event import EventFile, FiledGame, FiledPlayer
from app.rules.event import EventSettings, GameStatus, round_title
from app.rules.event.actions import LOCAL_ACTIONS
from app.rules.spelling import name_key
from app.rules.words import counted, listed
from app.services.core import marks


class Logged(Protocol):
    at: datetime
    action: str


class Entered(Protocol):
    number: int
    name: str
    created_at: datetime


Line = TypeVar("Line", bound=Logged)
Entry = TypeVar("Entry", bound=Entered)

_OTHER_PARTS = {
    "name": "name",
    "logo": "logo",
    "pack": "army lists",
    "terrain": "club’s terrain",
    "tables": "kept tables",
    "adjustments": "penalties and extra points",
    "rulings": "rulings",
    "prizes": "prizes and votes",
    "announcements": "announcements",
    "calls": "calls for a judge",
}


@dataclass(frozen=True)
class Comparison:
    changes: list[str]
    """What the file would make different."""
    lost: list[str]
    """What was done here and is not in the file, oldest first."""
    older: bool
    """The file is this copy as it was earlier: it knows nothing that is not known here."""

    @property
    def mark(self) -> str:
        return marks.of(self.lost)


def only_in(log: Iterable[Line], other: Iterable[Logged]) -> Iterator[Line]:
    """A line is known by its time and action, since an erasure can change its words."""
    known = Counter((line.at, line.action) for line in other)
    for line in log:
        known[line.at, line.action] -= 1
        if known[line.at, line.action] < 0:
            yield line


def same_entries(here: Iterable[Entry], filed: Sequence[FiledPlayer]) -> dict[int, Entry]:
    """By the file's entry numbers. Two copies can each give a number to somebody else.

    Whoever was entered in both since they parted is known by his name.
    """
    unmatched = {(each.number, each.created_at): each for each in here}
    found = {
        each.number: same
        for each in filed
        if (same := unmatched.pop((each.number, each.created_at), None))
    }
    named = {name_key(each.name): each for each in unmatched.values()}
    others = (each for each in filed if each.number not in found)
    return found | {
        each.number: named[key] for each in others if (key := name_key(each.name)) in named
    }


def compare(here: EventFile, file: EventFile) -> Comparison:
    same = same_entries(here.players, file.players)
    numbers = {number: each.number for number, each in same.items()}
    ours = {(place.round, game.a, game.b): game for place, game in here.games.items()}
    games = [
        (place.round, ours.get((place.round, numbers.get(game.a, 0), numbers.get(game.b, 0))), game)
        for place, game in file.games.items()
    ]
    lost = [x.summary for x in only_in(here.log, file.log) if x.action not in LOCAL_ACTIONS]
    lost += [
        f"Marks in the battle record of round {number}, table {own.table}"
        for number, own, filed in games
        if own and _has_more_marks(own, filed)
    ]
    changes = [*_of_players(here, file, same), *_of_rounds(here, file, games)]
    settings = EventSettings.model_fields.items()
    if changed := [f.title or n for n, f in settings if _differ(here.settings, file.settings, n)]:
        changes.append(f"Settings that change: {listed(changed)}")
    if parts := [words for part, words in _OTHER_PARTS.items() if _differ(here, file, part)]:
        changes.append(f"Also changed: the {listed(parts)}")
    news = any(x.action not in LOCAL_ACTIONS for x in only_in(file.log, here.log))
    return Comparison(changes, lost, older=bool(lost) and not news)


def _differ(one: object, other: object, field: str) -> bool:
    return bool(getattr(one, field) != getattr(other, field))


def _has_more_marks(own: FiledGame, filed: FiledGame) -> bool:
    """Marks are not logged. But a fact, once marked, stays in a record while its sides do."""
    if own.battle is None or own.axis != filed.axis:
        return False
    if filed.battle is None:
        return True
    ours, theirs = ({each.mark.fact for each in game.made} for game in (own.battle, filed.battle))
    hidden = own.battle.hidden is not None and filed.battle.hidden is None
    return bool(ours - theirs) or hidden or own.battle.turn > filed.battle.turn


def _of_players(here: EventFile, file: EventFile, same: dict[int, FiledPlayer]) -> Iterator[str]:
    kept = {each.number for each in same.values()}
    aside = {"number", "created_at", "door_code", "checked_in"}
    known = [(same[each.number], each) for each in file.players if each.number in same]
    renamed = [f"{old.name} is now {new.name}" for old, new in known if old.name != new.name]
    yield from renamed[:12]
    for what, players in {
        "added": [each for each in file.players if each.number not in same],
        "removed": [each for each in here.players if each.number not in kept],
        "checked in": [new for old, new in known if new.checked_in and not old.checked_in],
        "changed": [
            n for o, n in known if o.model_dump(exclude=aside) != n.model_dump(exclude=aside)
        ],
    }.items():
        if players:
            names = listed([each.name for each in players], most=12, separator="; ")
            yield f"{counted(len(players), 'entry', 'entries')} {what}: {names}"


def _of_rounds(
    here: EventFile, file: EventFile, games: Sequence[tuple[int, FiledGame | None, FiledGame]]
) -> Iterator[str]:
    for round_ in file.rounds:
        own = [(old, new) for number, old, new in games if number == round_.number]
        was = here.rounds[round_.number - 1] if round_.number <= len(here.rounds) else None
        results = [(old and old.status == GameStatus.FINAL and old.result, new) for old, new in own]
        counts = {
            "new game": sum(old is None for old, _ in own),
            "new result": sum(not old and new.status == GameStatus.FINAL for old, new in results),
            "changed result": sum(bool(old) and old != new.result for old, new in results),
            "updated open game": sum(
                old.model_copy(update={"revision": new.revision}) != new
                for old, new in own
                if old and GameStatus.FINAL not in (old.status, new.status)
            ),
            "removed game": len(was.games) - sum(bool(old) for old, _ in own) if was else 0,
        }
        news = [counted(number, what) for what, number in counts.items() if number]
        if was and was.published != round_.published:
            news.insert(0, "published" if round_.published else "a draft again")
        if news:
            yield f"{round_title(round_.number, final=round_.final)}: {', '.join(news)}"
    for gone in here.rounds[len(file.rounds) :]:
        yield f"{round_title(gone.number, final=gone.final)} is withdrawn"
