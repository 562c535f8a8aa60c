"""The event file: a whole event as one JSON document.

It holds no database ids. A player is known by his entry number, and a game by its round and table.
Any change to these shapes needs a new `VERSION`, and files of every earlier one must still be read.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    model_validator,
)

from app.rules.army import Battalion, Selection
from app.rules.army.fields import MAX_AGGRESSION, WHOLE
from app.rules.battle import Record
from app.rules.club.prizes import MOST_NAMED, PrizeKind
from app.rules.event import (
    MOST_PLAYERS,
    EventSettings,
    GameStatus,
    PlayerStatus,
    Result,
    door_codes,
)
from app.rules.event.declared import Declaration, GameSides
from app.rules.event.league import LastDay
from app.rules.names import Answers, Contact, Label, Name, Reason
from app.rules.scoring.sheet import MAX_COMPANIES, MAX_STANDS
from app.rules.table import MARKER_VALUES, Layout, seats_for
from app.rules.table.kept import ClubTerrain, KeptTable
from app.rules.table.setup import Setup
from app.rules.table.values import marker_ids
from app.rules.terms import SEATS, Seat, Side

FORMAT = "adjutant-event"
VERSION = 2
LARGEST_FILE = 64 * 2**20

_LARGEST = 10**8
"""Far enough below what a column holds that a counter can go on rising."""


def _in_utc(moment: datetime) -> datetime:
    if not 1970 <= moment.year <= 2200:
        raise ValueError("must fall between the years 1970 and 2200")
    return moment.astimezone(UTC)


def _can_take_the_field(battalion: Battalion) -> Battalion:
    companies = battalion.companies
    ids = {company.id for company in companies}
    if not 0 <= battalion.aggression <= MAX_AGGRESSION:
        raise ValueError(f"Aggression must be from 0 to {MAX_AGGRESSION}")
    if not 1 <= len(companies) <= MAX_COMPANIES or len(ids) < len(companies):
        raise ValueError(f"needs 1 to {MAX_COMPANIES} companies, each with its own id")
    for company in companies:
        if not (1 <= len(company.id) <= 100 and 1 <= len(company.name) <= 200):
            raise ValueError("a company's id or name is empty or too long")
        if not 1 <= company.stands <= MAX_STANDS:
            raise ValueError(f"{company.name} cannot have {company.stands} stands")
    if any(upgrade.joins not in (None, *ids) for upgrade in battalion.upgrades):
        raise ValueError("an upgrade joins a company that the battalion does not have")
    return battalion


Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Number = Annotated[int, Field(ge=1, le=_LARGEST), WHOLE]
Count = Annotated[int, Field(ge=0, le=_LARGEST), WHOLE]
Text = Annotated[str, Field(max_length=100_000)]
Seconds = Annotated[float, Field(ge=0, le=10**10)]
Die = Annotated[int, Field(ge=1, le=10)]
FieldedBattalion = Annotated[Battalion, AfterValidator(_can_take_the_field)]


class Part(BaseModel):
    # An unknown key would otherwise be lost unseen.
    model_config = ConfigDict(extra="forbid", defer_build=True)


def since_2(default: Any) -> Any:
    """A field that version 1 lacks. It is left out while it has its default."""
    about = "Since version 2. Absent if it has its default."
    return Field(default, exclude_if=lambda value: value == default, description=about)


class FiledList(Part):
    selection: Selection
    battalion: FieldedBattalion
    approved: StrictBool


class FiledPlayer(Part):
    number: Number = Field(description="Order of entry. Lots are drawn by it.")
    name: Name
    club: Label | None
    contact: Contact | None
    status: PlayerStatus
    had_place: StrictBool
    checked_in: StrictBool
    stand_by: StrictBool
    fixed_table: Annotated[int, Field(ge=1, le=MOST_PLAYERS)] | None
    created_at: Moment
    lists: dict[Side, FiledList]
    side: Declaration = since_2("either")
    shares_contact: StrictBool = since_2(False)
    sits_out: Annotated[list[Annotated[int, Field(ge=1, le=20)]], Field(max_length=20)] = since_2(
        []
    )
    paid: StrictBool = since_2(False)
    answers: Answers = since_2({})
    door_code: Annotated[str, Field(pattern=door_codes.PATTERN)] | None = since_2(None)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.status == PlayerStatus.ACTIVE and not self.had_place:
            raise ValueError(f"{self.name} is active but has never had a place")
        if any(side != each.battalion.side for side, each in self.lists.items()):
            raise ValueError(f"{self.name} has a battalion listed under the wrong side")
        return self


class FiledRollOff(Part):
    rolls: list[tuple[Die, Die]] = Field(min_length=1, max_length=100)
    winner: Seat


class FiledScenario(Part):
    battalions: dict[Seat, FieldedBattalion] = Field(min_length=2)
    layout: Layout = Field(description="With the secret marker values.")
    setup: Setup | None

    @model_validator(mode="after")
    def _is_a_game(self) -> Self:
        values = self.setup.values if self.setup else {}
        if self.setup and (self.setup.origin == "drawing" or self.setup.revision > _LARGEST):
            raise ValueError("this is not the set-up of a game")
        for seat in SEATS:
            if values and {values.get(id_) for id_ in marker_ids(seat)} != set(MARKER_VALUES):
                raise ValueError(f"seat {seat}'s markers must be worth 1, 2 and 3, one each")
        for marker in self.layout.markers:
            if marker.id not in marker_ids(marker.owner) or marker.value != values.get(marker.id):
                raise ValueError(f"marker {marker.id} differs between the layout and the set-up")
        return self

    @model_validator(mode="after")
    def _roles_follow_aggression(self) -> Self:
        due = seats_for(self.battalions["a"].aggression, self.battalions["b"].aggression)
        positions = [self.setup.position, *self.setup.history] if self.setup else []
        for seats in (self.layout.seats, *(position.layout.seats for position in positions)):
            if seats.a.edge == seats.b.edge:
                raise ValueError("both players have the same edge")
            if any(
                (seats[s].role, seats[s].aggression) != (due[s].role, due[s].aggression)
                for s in SEATS
            ):
                raise ValueError("the roles do not follow from the battalions' Aggression")
        return self


class Outcome(Part):
    """How a game stands. The log keeps the same, before and after each change of result."""

    status: GameStatus
    result: Result | None
    reported_by: Seat | None
    dispute: Text | None

    @model_validator(mode="after")
    def _result_fits_status(self) -> Self:
        if (self.result is None) != (self.status == GameStatus.PLAYING):
            raise ValueError(
                f"a game that is {self.status} has {'a' if self.result else 'no'} result"
            )
        if self.status in (GameStatus.REPORTED, GameStatus.DISPUTED) and self.reported_by is None:
            raise ValueError(f"a game that is {self.status} has nobody who reported it")
        return self


class FiledGame(Outcome):
    table: Number
    a: Number
    b: Number
    reason: Text
    revision: Count
    axis: Seat | None
    roll_off: FiledRollOff | None
    extra_minutes: int = Field(ge=0, le=1440)
    scenario: FiledScenario | None
    battle: Record | None = since_2(None)
    declared: GameSides | None = since_2(None)
    last_day: LastDay | None = since_2(None)
    clock_seconds: Seconds = since_2(0)
    clock_running_since: Moment | None = since_2(None)
    final_at: Moment | None = since_2(None)

    @model_validator(mode="after")
    def _sides_go_with_scenario(self) -> Self:
        if (self.axis is None) != (self.scenario is None):
            raise ValueError("a game has its sides and its scenario together, or neither")
        if self.battle and self.scenario is None:
            raise ValueError("a game with no sides has no battle record")
        if self.final_at and self.status != GameStatus.REPORTED:
            raise ValueError("only a report can wait to become final")
        return self


class FiledRound(Part):
    number: Number
    final: StrictBool
    published: StrictBool
    bye: Number | None
    note: Text
    clock_seconds: Seconds
    clock_running_since: Moment | None
    last_day: LastDay | None = since_2(None)
    games: list[FiledGame] = Field(min_length=1, max_length=MOST_PLAYERS)


class FiledTable(Part):
    number: Number
    terrain: KeptTable


class FiledRuling(Part):
    title: Name
    text: Reason


class FiledAnnouncement(Part):
    text: Reason
    at: Moment
    ends_at: Moment | None
    shown_until: Moment


class FiledPrize(Part):
    kind: PrizeKind
    title: Name
    winner: Number | None = Field(description="Of a named prize.")
    voters: list[Number] = Field(max_length=MOST_PLAYERS)
    tally: dict[Annotated[str, Field(max_length=9)], Count] = Field(max_length=MOST_PLAYERS)
    closed: StrictBool
    revealed: Number | None


class Points(Part):
    points: int = Field(ge=-999, le=999)
    reason: Reason


class FiledAdjustment(Points):
    player: Number


class FiledCall(Part):
    player: Number
    table: Number | None
    note: Text
    at: Moment
    answered: StrictBool


class GamePlace(Part):
    model_config = ConfigDict(frozen=True)

    round: Number
    table: Number


class FiledLogEntry(Part):
    at: Moment
    actor: Text
    action: str = Field(max_length=100)
    summary: Text
    game: GamePlace | None = Field(description="Null too if its round was withdrawn.")
    player: Number | None = Field(description="Null too if he was removed.")
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    undone: StrictBool


class EventFile(Part):
    format: Literal["adjutant-event"] = "adjutant-event"
    version: Literal[1, 2] = 2
    slug: str = Field(max_length=100)
    name: Name
    seed: str = Field(
        pattern=r"^-?[0-9]{1,19}$", description="As text, since many programs round long numbers."
    )
    created_at: Moment
    settings: EventSettings
    pack: dict[str, Any] = Field(description="With the keys of a pack's TOML.")
    terrain: ClubTerrain
    tables: list[FiledTable] = Field(max_length=MOST_PLAYERS)
    players: list[FiledPlayer] = Field(max_length=MOST_PLAYERS)
    rounds: list[FiledRound] = Field(max_length=21)
    adjustments: list[FiledAdjustment]
    rulings: list[FiledRuling] = Field(max_length=200)
    prizes: Annotated[list[FiledPrize], Field(max_length=MOST_NAMED + len(PrizeKind))] = since_2([])
    announcements: Annotated[list[FiledAnnouncement], Field(max_length=200)] = since_2([])
    logo: Annotated[str, Field(max_length=2_000_000)] | None = since_2(None)
    calls: list[FiledCall]
    log: list[FiledLogEntry] = Field(description="Oldest first.")

    @property
    def identity(self) -> tuple[int, datetime]:
        return int(self.seed), self.created_at

    @property
    def games(self) -> dict[GamePlace, FiledGame]:
        return {
            GamePlace(round=round_.number, table=game.table): game
            for round_ in self.rounds
            for game in round_.games
        }
