"""A game's scenario: its table, its markers and their secret values (S8)."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from random import SystemRandom

from sqlmodel import select

from app.errors import Code, Conflict, Invalid
from app.rules.army import Battalion
from app.rules.battle import Forces
from app.rules.event import GameStatus, LogAction
from app.rules.scoring import KnownCompany, KnownMarker, typed_markers
from app.rules.table import MARKER_VALUES, Layout, hide_values, seats_for
from app.rules.table.generator import Stock, generate_table, share_inventory, theme_for
from app.rules.table.kept import ClubTerrain, KeptTable
from app.rules.table.setup import Setup, begin
from app.rules.terms import SEATS, Seat
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.apart import Apart, here
from app.services.core.change import GameChange, change_game
from app.services.games.clock import clock_state, seconds_played, timed
from app.services.games.ready_tables import ReadyTables
from app.services.games.terrain import club_terrain, kept_table, kept_tables
from app.store.database import Database
from app.store.tables import Friendly, Game, Round, Scenario, utc_now

LATE_SETUP = timedelta(minutes=20)


def create_scenario(current: GameChange, battalions: Mapping[Seat, Battalion]) -> Scenario:
    """The scenario for a game whose sides have just been set. The caller saves and logs it."""
    scenario = Scenario(
        game_id=current.game.id,
        battalions={seat: battalions[seat].model_dump(mode="json") for seat in SEATS},
    )
    aggression = {seat: battalions[seat].aggression for seat in SEATS}
    if current.settings.setup == "tabletop":
        kept = kept_table(current.session, current.event, current.game.table)
        scenario.layout = _bare_table(current, aggression, kept).model_dump(mode="json")
    else:
        save_setup(scenario, _new_setup(current, aggression, roll=0))
    return scenario


def foreseen_table(current: GameChange, aggression: Mapping[Seat, int], apart: Apart) -> Layout:
    """The table that `create_scenario` would make, with no values."""
    kept = kept_table(current.session, current.event, current.game.table)
    return _new_table(current, aggression, kept, roll=0, apart=apart)[0]


def reroll(db: Database, actor: Actor, game_id: int, seen: str | None = None) -> None:
    """A new table and new values before play; on a kept table, new edges and markers."""
    with change_game(db, actor, game_id) as current:
        current.require_judge()
        game = current.game
        scenario = current.session.get(Scenario, game.id)
        old = setup_of(scenario) if scenario else None
        if scenario is None or old is None or current.settings.setup == "tabletop":
            raise Conflict(
                "This game has no table of Adjutant's making to roll again.",
                code=Code.NOT_IN_THIS_FORMAT,
            )
        if game.status != GameStatus.PLAYING:
            raise Conflict(f"{game.title} has a result. Clear it first.", code=Code.HAS_RESULT)
        marks.check_seen(seen, marks.set_up(game, old), f"the set-up of {game.place}")
        aggression = {seat: old.position.layout.seats[seat].aggression for seat in SEATS}
        setup = _new_setup(current, aggression, roll=game.revision)
        save_setup(scenario, setup.model_copy(update={"revision": old.revision + 1}))
        current.log(LogAction.SETUP_REROLL, f"Set {game.place} up afresh", game=game)


def battalions_of(scenario: Scenario) -> dict[Seat, Battalion]:
    return {seat: Battalion.model_validate(scenario.battalions[seat]) for seat in SEATS}


def layout_for(scenario: Scenario, visible: Collection[Seat]) -> Layout:
    """The table, with the marker values of the `visible` seats only.

    On the tabletop it has only the roles. While players set it up it has what they have placed.
    """
    return hide_values(Layout.model_validate(scenario.layout), visible)


def has_score_sheet(scenario: Scenario, layout: Layout) -> bool:
    """Whether every marker is placed, as far as Adjutant has to know."""
    return scenario.setup is None or len(layout.markers) == len(SEATS) * len(MARKER_VALUES)


def known_companies(scenario: Scenario) -> dict[Seat, list[KnownCompany]]:
    return {
        seat: [KnownCompany(each.id, each.name, each.stands) for each in battalion.companies]
        for seat, battalion in battalions_of(scenario).items()
    }


def known_markers(scenario: Scenario) -> list[KnownMarker]:
    """The markers of the score sheet, with their secret values where Adjutant keeps them."""
    layout = layout_for(scenario, SEATS)
    if not has_score_sheet(scenario, layout):
        raise Conflict(
            "A score sheet needs all six markers. Finish set-up, or give plain totals.",
            code=Code.SETUP_UNFINISHED,
        )
    return _markers(scenario, layout)


def forces_of(scenario: Scenario) -> Forces:
    layout = layout_for(scenario, ())
    return Forces(battalions_of(scenario), _markers(scenario, layout), layout.seats.defender)


def _markers(scenario: Scenario, layout: Layout) -> list[KnownMarker]:
    if scenario.setup is None:
        return typed_markers({seat: layout.seats[seat].aggression for seat in SEATS})
    markers = sorted(layout.markers, key=lambda marker: marker.id)
    return [KnownMarker(m.id, m.owner, m.value, m.at is None) for m in markers]


def setup_of(scenario: Scenario) -> Setup | None:
    """It holds both players' values. None on the tabletop."""
    return Setup.model_validate(scenario.setup) if scenario.setup else None


def save_setup(scenario: Scenario, setup: Setup) -> None:
    """While a generated table is being changed, the last complete one stays in force."""
    changing = setup.origin == "generated" and not setup.done
    layout = layout_for(scenario, ()) if changing else setup.position.layout
    scenario.layout = setup.with_values(layout).model_dump(mode="json")
    scenario.setup = setup.model_dump(mode="json")


def _bare_table(
    current: GameChange, aggression: Mapping[Seat, int], kept: KeptTable | None
) -> Layout:
    """The roles, on an empty table or on the terrain that this table keeps."""
    settings = current.settings
    if kept:
        return kept.layout_for(aggression, SystemRandom())
    seats = seats_for(aggression["a"], aggression["b"])
    return Layout(width=settings.width, depth=settings.depth, seats=seats, terrain=[])


def _new_table(
    current: GameChange,
    aggression: Mapping[Seat, int],
    kept: KeptTable | None,
    roll: int,
    apart: Apart = here,
) -> tuple[Layout, str | None]:
    """With its theme. Terrain and places follow from the event's seed. Values never do (M9)."""
    if current.event.friendly:
        stored = current.session.get_one(Friendly, current.event.id).tables
        ready = ReadyTables.model_validate(stored)
        return ready.layout_for(aggression), ready.theme
    settings, club = current.settings, club_terrain(current.event)
    seed = f"{current.event.seed}:{current.round.number}:{current.game.table}:{roll}"
    theme = kept.theme if kept else theme_for(seed, settings.theme).id
    layout = _bare_table(current, aggression, kept)
    if settings.setup == "generated":
        layout = apart(
            generate_table,
            aggression,
            seed,
            width=layout.width,
            depth=layout.depth,
            theme=theme,
            density=settings.density,
            inventory=None if kept else _share_of_terrain(current, club),
            terrain=kept.terrain if kept else None,
            blocking=club.blocking,
        )
    return layout, theme


def _new_setup(current: GameChange, aggression: Mapping[Seat, int], roll: int) -> Setup:
    settings, club = current.settings, club_terrain(current.event)
    kept = kept_table(current.session, current.event, current.game.table)
    layout, theme = _new_table(current, aggression, kept, roll)
    setup = begin(
        layout,
        "generated" if settings.setup == "generated" else "players",
        SystemRandom(),
        attacker_forward=settings.attacker_forward,
        blocking=frozenset(club.blocking),
        counters=settings.marker_values == "counters",
        kept=kept is not None,
        theme=theme,
    )
    return with_time_to_choose(setup, timed(current.round, current.game))


def with_time_to_choose(setup: Setup, clock: Round | Game) -> Setup:
    """A table made while the clock runs stays open a while, but not for the whole game.

    Otherwise a player who never said that he was ready could rearrange his values at the end.
    """
    if clock_state(clock) == "ready":
        return setup
    return setup.model_copy(update={"open_until": utc_now() + LATE_SETUP})


def play_has_started(setup: Setup | None, clock: Round | Game) -> bool:
    """Both are ready, or the clock runs and the table has had its time to be set up."""
    if setup is None:
        return seconds_played(clock) >= LATE_SETUP.total_seconds()
    playable = setup.done or setup.origin == "generated"
    late = setup.open_until is not None and utc_now() < setup.open_until
    return setup.agreed or (playable and clock_state(clock) != "ready" and not late)


def _share_of_terrain(current: GameChange, club: ClubTerrain) -> list[Stock] | None:
    """This table's part of the inventory. Kept tables hold on to theirs, in use or not."""
    if club.inventory is None or current.settings.league:  # Its games are not played at once.
        return club.inventory
    in_round = current.session.exec(select(Game.table).where(Game.round_id == current.round.id))
    numbers = sorted({*in_round, *kept_tables(current.session, current.event)})
    try:
        shares = share_inventory(
            club.inventory, len(numbers), depth=current.settings.depth, blocking=club.blocking
        )
    except Invalid as short:
        advice = "A judge can change the inventory on the console's Tables page."
        raise Conflict(
            f"{short.message} {advice}", short.problems, code=Code.TERRAIN_SHORT
        ) from None
    return shares[numbers.index(current.game.table)]
