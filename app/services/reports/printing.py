"""What may be printed: rosters, every way that a table's game can be played, and its values."""

from dataclasses import dataclass, replace

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session

from app.errors import Code, Conflict, NotFound
from app.rules.army import Battalion
from app.rules.event import GameStatus, LogAction, PlayerStatus
from app.rules.table import Layout, hide_values
from app.rules.table.briefing import brief
from app.rules.table.kept import KeptTable
from app.rules.table.values import marker_ids
from app.rules.terms import SEATS, Seat, Side
from app.rules.words import listed
from app.services.core.access import Actor
from app.services.core.apart import Apart, here
from app.services.core.change import GameChange, change
from app.services.core.reading import read_event
from app.services.core.state import EventState
from app.services.entries.army_lists import Lists, read_lists
from app.services.games.briefings import GameBriefing, briefing_of
from app.services.games.games import GameView, RoundView, view_game, view_round
from app.services.games.scenarios import foreseen_table
from app.services.games.terrain import club_terrain, kept_table
from app.store.database import Database

MOST_TABLES = 128
"""In one file of briefings, since each takes a moment to generate and draw."""


class Tables(BaseModel):
    """A round's tables from `first` to `last`, whichever of the two is the lower."""

    model_config = ConfigDict(frozen=True)

    round: int = Field(ge=1, le=1000)
    first: int | None = Field(None, ge=1)
    last: int | None = Field(None, ge=1)


@dataclass(frozen=True)
class TableBriefing:
    game: GameView
    matchups: list[GameBriefing]
    """The one in force once sides are set; before, each that the players' lists allow.

    None of them holds a marker's value.
    """
    kept: KeptTable | None = None


@dataclass(frozen=True)
class SecretValues:
    game: GameView
    seat: Seat
    values: dict[str, int]
    """By marker id."""


def roster_lists(db: Database, actor: Actor, slug: str, player: int | None) -> dict[int, Lists]:
    """One player's, or those of all who have not dropped. Hidden lists are left out."""
    lists, state = read_lists(db, actor, slug, player), read_event(db, actor, slug)
    dropped = {p.id for p in state.players.values() if p.status == PlayerStatus.DROPPED} - {player}
    return {owner: each for owner, each in lists.items() if owner not in dropped}


def typed_texts(state: EventState, lists: dict[int, Lists]) -> list[str]:
    """Everything that somebody typed and that a PDF shows."""
    settings = state.settings
    texts = [state.event.name, settings.details, settings.venue, settings.fee]
    texts += [*settings.description.splitlines(), *(each.reason for each in state.adjustments)]
    for player in state.players.values():
        texts += [player.name, player.club or ""]
    for battalion in (each.battalion for own in lists.values() for each in own.values()):
        texts += [battalion.name, battalion.nation, battalion.division]
        texts += [upgrade.name for upgrade in battalion.upgrades]
        texts += [name for c in battalion.companies for name in (c.name, *c.stand_names)]
    return texts


def choose_tables(db: Database, actor: Actor, slug: str, tables: Tables) -> RoundView:
    """The games on those tables, for a judge."""
    number, first, last = tables.round, tables.first, tables.last
    view = view_round(db, actor, slug, number)
    actor.require_judge(view.state.event.id)
    if first and last and first > last:
        first, last = last, first
    games = [g for g in view.games if (first or 1) <= g.game.table <= (last or g.game.table)]
    if not games:
        in_use = listed([str(game.game.table) for game in view.games])
        raise NotFound(f"Round {number} has no game on those tables. It is played on: {in_use}.")
    return replace(view, games=games)


def table_briefings(
    db: Database, actor: Actor, view: RoundView, apart: Apart = here
) -> list[TableBriefing]:
    """Nothing is saved: a table is generated just as it will be when its sides are set."""
    _require_battalions(view)
    if len(view.games) > MOST_TABLES:
        raise Conflict(
            f"Print briefings for at most {MOST_TABLES} tables at a time.", code=Code.LIMIT_REACHED
        )
    lists = read_lists(db, actor, view.state.event.slug)
    with db.read() as session:
        return [
            _settled_briefing(game)
            if game.scenario
            else _open_briefing(session, game, lists, apart)
            for game in view.games
        ]


def game_briefing(db: Database, actor: Actor, game_id: int) -> TableBriefing:
    game = view_game(db, actor, game_id)
    if not game.involved:
        raise actor.refusal("Only a judge or a player of this game can print its briefing.")
    return _settled_briefing(game)


def _settled_briefing(game: GameView) -> TableBriefing:
    if (facts := briefing_of(game)) is None:
        raise Conflict(
            "This game has no briefing until its sides are set.", code=Code.SIDES_NOT_SET
        )
    return TableBriefing(game, [replace(facts, layout=hide_values(facts.layout))])


def possible_battalions(game: GameView, lists: dict[int, Lists]) -> list[dict[Seat, Battalion]]:
    """Each seat's battalion, for every choice of sides that is still open."""
    if game.battalions:
        return [game.battalions]
    a, b = (lists.get(game.players[seat].id, {}) for seat in SEATS)
    settled = game.game.sides
    choices: list[tuple[Side, Side]] = [("axis", "allied"), ("allied", "axis")]
    choices = [(settled["a"], settled["b"])] if settled else choices
    return [
        {"a": a[own].battalion, "b": b[other].battalion}
        for own, other in choices
        if own in a and other in b and a[own].approved and b[other].approved
    ]


def keeps_values(game: GameView) -> bool:
    """Whether Adjutant holds marker values for this game that are still a secret."""
    return bool(_secret_values(game))


def reveal_values(db: Database, actor: Actor, view: RoundView) -> list[SecretValues]:
    """Each player's own values. The log says, for every table, that this judge asked (M9)."""
    _require_battalions(view)
    found = []
    with change(db, actor, view.state.event.slug) as current:
        for game in filter(keeps_values, view.games):
            values = _secret_values(game)
            place = f"round {view.round.number}, {game.game.place}"
            summary = f"Printed the marker values of {place}"
            current.note(LogAction.MARKERS_REVEAL, summary, game_id=game.game.id)
            found += [
                SecretValues(game, seat, {id_: values[id_] for id_ in marker_ids(seat)})
                for seat in SEATS
            ]
        if not found:
            raise Conflict(
                "Adjutant keeps no secret values for these tables. It deals them when sides are "
                "set, unless the event uses real counters.",
                code=Code.NO_SECRET_VALUES,
            )
    return found


def _secret_values(game: GameView) -> dict[str, int]:
    return game.setup.values if game.game.status != GameStatus.FINAL and game.setup else {}


def _require_battalions(view: RoundView) -> None:
    if not view.state.settings.has_battalions:
        raise Conflict(
            "This event's game is scored on plain slips. Print those instead.",
            code=Code.NOT_IN_THIS_FORMAT,
        )


def _open_briefing(
    session: Session, game: GameView, lists: dict[int, Lists], apart: Apart
) -> TableBriefing:
    state = game.state
    kept = kept_table(session, state.event, game.game.table)
    unsaved = GameChange(session, game.actor, state.event, game.round, game.game, seat=None)
    blocking = club_terrain(state.event).blocking
    generated = state.settings.setup == "generated"
    tables: dict[tuple[int, ...], Layout] = {}
    matchups = []
    for battalions in possible_battalions(game, lists):
        aggression = {seat: battalions[seat].aggression for seat in SEATS}
        if (pair := tuple(aggression.values())) not in tables:
            tables[pair] = foreseen_table(unsaved, aggression, apart)
        # On paper the players roll off for themselves, and choose their own values.
        notes = brief(
            tables[pair],
            battalions,
            game.names,
            first=None,
            kept=kept is not None,
            counters=False,
            attacker_forward=state.settings.attacker_forward,
        )
        facts = GameBriefing(notes, tables[pair], game.names, battalions, blocking)
        matchups.append(
            replace(facts, origin="generated", edges_chosen=True) if generated else facts
        )
    return TableBriefing(game, matchups, kept)
