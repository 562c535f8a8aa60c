"""An event's terrain: what the club owns, and the numbered tables that keep theirs all day."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.errors import Code, Conflict, Invalid, NotFound, Problem
from app.rules.event import LogAction
from app.rules.table.generator import Stock, generate_terrain, share_inventory, shortages, theme_for
from app.rules.table.kept import ClubTerrain, KeptTable
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.loading import load_state
from app.services.core.lookup import find_event, settings_of
from app.services.core.reading import shared_state
from app.services.core.state import EventState
from app.store.database import Database
from app.store.tables import Event, TableTerrain

LAST_TABLE = 5000
MOST_AT_ONCE = 100
"""Generating holds the event's lock, so a larger hall is done in several goes."""


@dataclass(frozen=True)
class EventTerrain:
    state: EventState
    club: ClubTerrain
    kept: dict[int, KeptTable]

    @property
    def numbers(self) -> list[int]:
        """The tables that the entry needs, and any others that keep terrain."""
        return _table_numbers(self.state, list(self.kept))

    @property
    def shortages(self) -> list[Problem]:
        if self.club.inventory is None:
            return []
        depth, blocking = self.state.settings.depth, self.club.blocking
        return shortages(self.club.inventory, len(self.numbers), depth=depth, blocking=blocking)


def club_terrain(event: Event) -> ClubTerrain:
    return ClubTerrain.model_validate(event.terrain)


def kept_table(session: Session, event: Event, number: int) -> KeptTable | None:
    if settings_of(event).league:
        return None
    row = session.get(TableTerrain, (event.id, number))
    return KeptTable.model_validate(row.terrain) if row else None


def kept_tables(session: Session, event: Event) -> list[int]:
    return list(session.exec(select(TableTerrain.number).where(TableTerrain.event_id == event.id)))


def read_terrain(db: Database, actor: Actor, slug: str) -> EventTerrain:
    with db.read() as session:
        event = find_event(session, slug)
        actor.require_judge(event.id)
        rows = session.exec(
            select(TableTerrain)
            .where(TableTerrain.event_id == event.id)
            .order_by(col(TableTerrain.number))
        )
        kept = {row.number: KeptTable.model_validate(row.terrain) for row in rows}
        return EventTerrain(shared_state(db, session, actor, event), club_terrain(event), kept)


def revise_club_terrain(
    db: Database, actor: Actor, slug: str, revise: Callable[[ClubTerrain], ClubTerrain]
) -> None:
    """It applies to tables made from now on. `revise` runs under the lock, so no edit is lost."""
    with change(db, actor, slug) as current:
        club = club_terrain(current.event)
        if (revised := revise(club)) != club:
            before, after = club.model_dump(mode="json"), revised.model_dump(mode="json")
            current.event.terrain = after
            current.log(
                LogAction.TERRAIN_CLUB, "Changed the club's terrain", before=before, after=after
            )


def check_stock_seen(club: ClubTerrain, stock: Stock, seen: str | None) -> None:
    """A line replaces only one that its sender saw. `seen` has a mark for each of those."""
    line = club.line_for(stock)
    if seen is not None and line and line != stock and marks.of(line) not in seen.split():
        raise Conflict(
            f"Somebody else has since set the count of these pieces to {line.count}. "
            f"Yours is {stock.count}. Send it again to keep yours.",
            field="count",
            code=Code.STALE,
        )


def keep_table(
    db: Database, actor: Actor, slug: str, number: int, table: KeptTable, seen: str | None = None
) -> None:
    """Games whose sides are already set stay as they are."""
    with change(db, actor, slug) as current:
        check_table_number(number)
        _check_seen(current, number, seen)
        if problems := table.problems(frozenset(club_terrain(current.event).blocking)):
            raise Invalid(f"Table {number} would not be legal.", problems, field="terrain")
        _keep(current, number, table)
        current.log(LogAction.TERRAIN_KEEP, f"Gave table {number} its terrain")


def generate_tables(db: Database, actor: Actor, slug: str, count: int) -> list[int]:
    """Give terrain to those of tables 1 to `count` that have none. Returns their numbers."""
    with change(db, actor, slug) as current:
        if not 1 <= count <= LAST_TABLE:
            raise Invalid(f"Give a number of tables from 1 to {LAST_TABLE}.", field="count")
        kept = set(kept_tables(current.session, current.event))
        bare = [number for number in range(1, count + 1) if number not in kept][:MOST_AT_ONCE]
        if bare:
            _generate(current, bare, roll=0)
            current.log(
                LogAction.TERRAIN_GENERATE, f"Generated terrain for {len(bare)} of the tables"
            )
    return bare


def regenerate_table(
    db: Database, actor: Actor, slug: str, number: int, seen: str | None = None
) -> None:
    with change(db, actor, slug) as current:
        check_table_number(number)
        _check_seen(current, number, seen)
        _generate(current, [number], roll=current.event.revision + 1)
        current.log(LogAction.TERRAIN_GENERATE, f"Generated new terrain for table {number}")


def release_table(
    db: Database, actor: Actor, slug: str, number: int, seen: str | None = None
) -> None:
    """The table is set up afresh for every game again."""
    with change(db, actor, slug) as current:
        check_table_number(number)
        if row := current.session.get(TableTerrain, (current.event.id, number)):
            _check_seen(current, number, seen)
            current.session.delete(row)
            current.log(LogAction.TERRAIN_RELEASE, f"Cleared the terrain of table {number}")


def check_table_number(number: int) -> None:
    if not 1 <= number <= LAST_TABLE:
        raise NotFound(f"Tables are numbered from 1 to {LAST_TABLE}.")


def _check_seen(current: Change, number: int, seen: str | None) -> None:
    now = marks.of(kept_table(current.session, current.event, number))
    marks.check_seen(seen, now, f"the terrain of table {number}")


def _table_numbers(state: EventState, others: list[int]) -> list[int]:
    needed = max(1, (len(state.active) + (state.stand_by is not None)) // 2)
    return sorted({*range(1, needed + 1), *others})


def _generate(current: Change, numbers: list[int], roll: int) -> None:
    session, event, settings = current.session, current.event, current.settings
    club = club_terrain(event)
    hall = _table_numbers(load_state(session, event), numbers + kept_tables(session, event))
    shares = None
    if club.inventory is not None:
        shares = share_inventory(
            club.inventory, len(hall), depth=settings.depth, blocking=club.blocking
        )
    for number in numbers:
        seed = f"{event.seed}:kept:{number}:{roll}"
        theme = theme_for(seed, settings.theme).id
        terrain = generate_terrain(
            seed,
            width=settings.width,
            depth=settings.depth,
            theme=theme,
            density=settings.density,
            inventory=shares[hall.index(number)] if shares else None,
            blocking=club.blocking,
        )
        table = KeptTable(width=settings.width, depth=settings.depth, terrain=terrain, theme=theme)
        _keep(current, number, table)


def _keep(current: Change, number: int, table: KeptTable) -> None:
    if current.settings.league:
        raise Conflict(
            "A league's games have no numbered tables, so none keeps its terrain (L1).",
            code=Code.NOT_IN_THIS_FORMAT,
        )
    terrain = table.model_dump(mode="json")
    current.session.merge(TableTerrain(event_id=current.event.id, number=number, terrain=terrain))
