"""What an organiser can choose. Each description is also the form's line of explanation."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from app.rules.addresses import is_web_address
from app.rules.army.fields import not_boolean
from app.rules.event import declared
from app.rules.event.declared import Declaration
from app.rules.names import NAME_LIMIT, FormattedText, Label, Line, Name, Note
from app.rules.scoring import MarkerScoring
from app.rules.spelling import name_key
from app.rules.swiss import round_robin
from app.rules.swiss.metrics import Ranking
from app.rules.table.generator import Density, ThemeId
from app.rules.table.layout import MAX_DEPTH, MAX_WIDTH, MIN_SIDE, TOO_DEEP, AttackerForward

GAME_NAMES = {
    "command-decision": "Command Decision",
    "combat-hq": "Combat HQ",
    "efs": "Eastern Front Series",
}
MOST_PLAYERS = 10_000
MOST_QUESTIONS = 8
FIRST_YEAR, LAST_YEAR = 2000, 2200
_WHOLE_NUMBERS = (
    "rounds",
    "bye_points",
    "capacity",
    "round_minutes",
    "final_minutes",
    "setup_minutes",
    "break_minutes",
    "games_per_day",
    "confirm_days",
    "axis_places",
    "allied_places",
)
FORMAT_SETTINGS = ("ranking", "pairing", "sides", "league")
"""These cannot change once a round is paired."""
TIMES = {
    "starts_at": "start",
    "ends_at": "end",
    "list_deadline": "list deadline",
    "registration_opens_at": "opening of registration",
    "registration_closes_at": "close of registration",
}


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def _choice(default: Any, title: str, description: str, **limits: Any) -> Any:
    return Field(default, title=title, description=description, **limits)


class EventSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: Literal["command-decision", "combat-hq", "efs"] = _choice(
        "command-decision", "Game", "Other games use pairing and standings with plain totals."
    )
    details: Note = _choice("", "In one line", "For the page, the poster and a link’s preview.")
    venue: Line = _choice("", "Venue", "The hall and its address.")
    fee: Label = _choice(
        "", "Fee", "One sum, such as £15, lets the entry desk add up what is paid."
    )
    payment_url: Note = _choice("", "Payment link", "Where players pay. Adjutant takes no money.")
    description: FormattedText = _choice(
        "", "Description", "In Markdown: # a heading, - a list, **bold**, [a link](https://…)."
    )
    listed: bool = _choice(
        True, "Listed", "If not, only its address leads to it, and it counts in no statistics."
    )

    ranking: Ranking = _choice("points", "Ranking", "What players are paired and placed by (P10).")
    pairing: Literal["swiss", "round-robin"] = _choice(
        "swiss", "Pairing", "In a round robin everyone meets everyone once (P11)."
    )
    sides: Literal["agreed", "declared"] = _choice(
        "agreed", "Sides", "Agreed for each game, or declared on entering: Axis v Allies (P12)."
    )
    league: bool = _choice(False, "League", "Players arrange their own games over weeks (L1).")
    confirm_days: int = _choice(
        3, "Days to confirm", "A league's unanswered report is then final (L4).", ge=1, le=60
    )
    rounds: int = _choice(3, "Rounds", "Swiss rounds before the final (P1).", ge=1, le=20)
    final: bool = _choice(True, "Play a final", "The top two meet after the last round (P6).")
    bye_points: int | None = _choice(
        None, "Bye points", "Empty: the mean score of the round's winners (P3).", ge=0, le=999
    )

    hold_prizes: bool = _choice(
        False, "Hold the prizes for a ceremony", "Each shows only when a judge reveals it."
    )
    one_prize_each: bool = _choice(
        False, "One prize each", "A second prize passes down to the next in line (R5)."
    )

    registration_closed: bool = _choice(
        False, "Registration closed", "Only a judge can add a player. Entries can still be changed."
    )
    registration_opens_at: datetime | None = _choice(None, "Registration opens", "Empty: at once.")
    registration_closes_at: datetime | None = _choice(
        None, "Registration closes", "Empty: when round 1 is paired."
    )
    questions: list[Name] = _choice(
        [],
        "Questions for entrants",
        "One on each line. Answers are private, and stay under the words that were asked.",
        max_length=MOST_QUESTIONS,
    )
    require_lists: bool = _choice(
        True, "Require lists", "Without them the event can run on names and totals alone."
    )
    capacity: int | None = _choice(
        None, "Places", "Later entries join a waiting list.", ge=1, le=MOST_PLAYERS
    )
    axis_places: int | None = _choice(
        None, "Axis places", "The most who can declare Axis.", ge=1, le=declared.MOST_PLAYERS
    )
    allied_places: int | None = _choice(
        None, "Allied places", "The most who can declare Allied.", ge=1, le=declared.MOST_PLAYERS
    )
    check_in: bool = _choice(
        False, "Check-in", "Players must be marked present before round 1 is paired."
    )
    list_deadline: datetime | None = _choice(
        None, "List deadline", "Lists are locked and shown from then. Empty: from round 1."
    )

    setup: Literal["generated", "players", "tabletop"] = _choice(
        "generated", "Set-up", "Who lays out the terrain and the markers (S8)."
    )
    marker_values: Literal["app", "counters"] = _choice(
        "app", "Marker values", "Kept secret by Adjutant, or on real numbered counters (S8)."
    )
    attacker_forward: AttackerForward = _choice(
        "up_to", "Attacker's forward markers", "“Up to” lets him keep them all at home (M3)."
    )
    marker_scoring: MarkerScoring = _choice(
        "own", "Markers that score", "A player's own three, or any that he occupies (V1)."
    )
    width: float = _choice(
        72, "Table width", "Inches along the long edge.", ge=MIN_SIDE, le=MAX_WIDTH
    )
    depth: float = _choice(
        48, "Table depth", "Inches between the players.", ge=MIN_SIDE, le=MAX_DEPTH
    )
    theme: ThemeId | None = _choice(None, "Landscape", "The country that generated tables show.")
    density: Density = _choice(
        "medium", "Terrain density", "How many pieces a generated table gets (T6)."
    )

    time_zone: str = _choice("UTC", "Time zone", "Every date and time is in this zone.")
    starts_at: datetime | None = _choice(None, "Start", "When set-up for round 1 begins.")
    ends_at: datetime | None = _choice(None, "Must end by", "When a club night has to be over.")
    round_minutes: int = _choice(180, "Game length", "Minutes on the clock (S7).", ge=1, le=1440)
    final_minutes: int | None = _choice(
        None, "Length of the final", "Minutes. Empty: as long as any game.", ge=1, le=1440
    )
    setup_minutes: int = _choice(
        20, "Set-up time", "Minutes before each game, off the clock.", ge=0, le=240
    )
    break_minutes: int = _choice(30, "Break", "Minutes between games.", ge=0, le=240)
    games_per_day: int | None = _choice(
        None, "Games a day", "The rest move to the next day. Empty: all on one.", ge=1, le=21
    )

    _whole = field_validator(*_WHOLE_NUMBERS, mode="before")(not_boolean)

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if name not in time_zones():
            raise ValueError("is not a known time zone; use a name such as Europe/London")
        return name

    @field_validator("payment_url")
    @classmethod
    def _web_address(cls, address: str) -> str:
        if address and not is_web_address(address):
            raise ValueError("must be a web address that starts with https://")
        return address

    @field_validator("questions", mode="before")
    @classmethod
    def _one_on_each_line(cls, given: object) -> object:
        if not (isinstance(given, list) and all(isinstance(each, str) for each in given)):
            return given
        lines = {name_key(line): line for each in given for line in each.splitlines()}
        questions = [line for key, line in lines.items() if key]
        if len(questions) > MOST_QUESTIONS:
            raise ValueError(f"can have at most {MOST_QUESTIONS} questions")
        if any(len(line.strip()) > NAME_LIMIT for line in questions):
            raise ValueError(f"has a question of more than {NAME_LIMIT} characters")
        return questions

    @model_validator(mode="after")
    def _settle(self) -> Self:
        if self.width < self.depth:
            raise ValueError(TOO_DEEP)
        if self.setup == "tabletop":
            self.marker_values = "counters"
        if not self.has_battalions:
            self.require_lists = False
        for name, what in TIMES.items():
            setattr(self, name, self._instant(getattr(self, name), what))
        if senseless := next(self._senseless(), None):
            raise ValueError(senseless)
        return self

    def _senseless(self) -> Iterator[str]:
        if self.declared and self.round_robin:
            yield "A round robin cannot keep Axis and Allies apart, since everyone meets everyone"
        if self.declared and not self.has_battalions:
            yield f"{GAME_NAMES[self.game]} is played here without sides, so none can be declared"
        if (self.axis_places or self.allied_places) and not self.declared:
            yield "Places can be limited by side only where sides are declared"
        if self.capacity and self.capacity > self.most_players:
            yield f"This format has places for at most {self.most_players} players"
        opens, closes = self.registration_opens_at, self.registration_closes_at
        if opens and closes and closes <= opens:
            yield "Registration must open before it closes"
        if self.league and self.check_in:
            yield "A league has no check-in, since its players never all meet"
        if self.league and self.list_deadline:
            yield "A league has no list deadline, since lists can change between games (L5)"

    def _instant(self, moment: datetime | None, what: str) -> datetime | None:
        """A time without an offset is one on the hall's wall clock."""
        if moment is None:
            return None
        if not FIRST_YEAR <= moment.year <= LAST_YEAR:
            raise ValueError(f"The {what} must fall between the years {FIRST_YEAR} and {LAST_YEAR}")
        if moment.tzinfo:
            return moment.astimezone(UTC)
        instant = moment.replace(tzinfo=self.zone).astimezone(UTC)
        if instant.astimezone(self.zone).replace(tzinfo=None) != moment:
            raise ValueError(f"The {what} falls in the hour that {self.time_zone} skips that night")
        return instant

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def has_battalions(self) -> bool:
        """Whether the game has lists, sides, scenarios and score sheets."""
        return self.game == "command-decision"

    @property
    def by_wins(self) -> bool:
        return self.ranking == "wins"

    @property
    def round_robin(self) -> bool:
        return self.pairing == "round-robin"

    @property
    def declared(self) -> bool:
        return self.sides == "declared"

    @property
    def place(self) -> str:
        """What is numbered in a round: a league has no tables."""
        return "Game" if self.league else "Table"

    @property
    def most_players(self) -> int:
        """Who can have a place at one time."""
        if self.round_robin:
            return round_robin.MOST_PLAYERS
        return declared.MOST_PLAYERS if self.declared else MOST_PLAYERS

    def declaration(self, side: Declaration) -> Declaration:
        """What a player's declared side means in this event."""
        return side if self.declared else "either"

    def places_for(self, side: str) -> int | None:
        return {"axis": self.axis_places, "allied": self.allied_places}.get(side)

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    @property
    def last_round(self) -> int:
        """The number of the last round, the final included."""
        return self.rounds + self.final

    def registration(self, now: datetime) -> Literal["early", "open", "closed"]:
        """As far as the organiser has decided it. Pairing round 1 closes it too."""
        closes, opens = self.registration_closes_at, self.registration_opens_at
        if self.registration_closed or (closes and now >= closes):
            return "closed"
        return "early" if opens and now < opens else "open"

    def deadline_passed(self, now: datetime) -> bool:
        return self.list_deadline is not None and now >= self.list_deadline

    def shows_lists(self, now: datetime, *, begun: bool) -> bool:
        return begun or self.deadline_passed(now)

    def minutes_for(self, *, final: bool) -> int:
        return (final and self.final_minutes) or self.round_minutes
