"""A small typed client for displays and club sites. It needs only httpx and pydantic.

with EventClient("http://127.0.0.1:8000/e/winter-open") as event:
    for revision in event.changes():
        print(event.standings().rows[0].name)
"""

import json
import re
import time
from collections.abc import Iterator
from datetime import date, datetime
from typing import Self, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

_Shape = TypeVar("_Shape", bound=BaseModel)
_EVENT_ADDRESS = re.compile(
    r"(?P<server>https?://[^?#]+?)/(?:api/v1/events|console/events|e)/(?P<slug>[^/?#]+)"
)
_SILENCE = 45
"""Seconds after which a stream counts as dead. The server sends a heartbeat every 15."""


class ClientError(Exception):
    """The message names the cause. `status` is None if there was no answer at all."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def passing(self) -> bool:
        """Whether the same request may succeed later."""
        return self.status is None or self.status >= 500


class Row(BaseModel):
    rank: int
    player_id: int
    name: str
    club: str | None
    points: int
    wins: int
    draws: int
    losses: int


class ClubRow(BaseModel):
    rank: int
    name: str
    points: int


class Standings(BaseModel):
    event: str
    round: int | None
    rows: list[Row]
    champion: int | None
    clubs: list[ClubRow] = []
    sides: dict[str, int] | None = None


class Player(BaseModel):
    id: int
    name: str
    club: str | None
    status: str
    person: int | None = None


class Points(BaseModel):
    a: int
    b: int


class Game(BaseModel):
    id: int
    table: int
    a: int
    b: int
    status: str
    points: Points | None


class Round(BaseModel):
    number: int
    final: bool
    bye: int | None
    games: list[Game]


class Clock(BaseModel):
    state: str
    seconds_left: int


class Event(BaseModel):
    name: str
    phase: str
    round: int | None
    starts_at: datetime | None
    venue: str = ""
    fee: str = ""
    registration_open: bool


class Named(BaseModel):
    id: int
    name: str
    club: str | None


class Seated(Named):
    side: str | None
    points: int | None


class Pairing(BaseModel):
    id: int
    table: int
    a: Seated
    b: Seated
    status: str
    winner: str | None


class Pairings(BaseModel):
    number: int
    title: str
    last_day: date | None
    games: list[Pairing]
    bye: Named | None


class Fixture(BaseModel):
    a: int
    b: int
    game_id: int | None


class FixtureRound(BaseModel):
    number: int
    games: list[Fixture]
    sits_out: int | None


class Announcement(BaseModel):
    id: int
    text: str
    seconds_left: int | None
    showing: bool


class Award(BaseModel):
    kind: str
    title: str
    player_id: int


class Bounds(BaseModel):
    low: int
    high: int


class Company(BaseModel):
    name: str
    stands: int
    lost: list[int]
    effective: bool


class Battle(BaseModel):
    turn: int
    companies: dict[str, list[Company]]
    score: dict[str, Bounds]


class Rating(BaseModel):
    person: int
    name: str
    rating: float
    deviation: float
    games: int
    provisional: bool


class SeasonRow(BaseModel):
    rank: int
    person: int
    name: str
    points: int


class Entry(BaseModel):
    event: str
    player_id: int
    rank: int | None


class Person(BaseModel):
    id: int
    name: str
    rating: float | None
    games: int
    entries: list[Entry]


class _Players(BaseModel):
    players: list[Player]


class _Fixtures(BaseModel):
    rounds: list[FixtureRound]


class _Announcements(BaseModel):
    announcements: list[Announcement]


class _Awards(BaseModel):
    awards: list[Award]


class _Ratings(BaseModel):
    rows: list[Rating]


class _Season(BaseModel):
    rows: list[SeasonRow]


class EventClient:
    """Reads one event and its club, given the address of any of its pages or API routes."""

    def __init__(self, url: str, *, timeout: float = 10) -> None:
        match = _EVENT_ADDRESS.match(url if "://" in url else f"http://{url}")
        try:
            address = match and httpx.URL(f"{match['server']}/api/v1/events/{match['slug']}/")
        except httpx.InvalidURL:
            address = None
        if not address:
            example = "http://127.0.0.1:8000/api/v1/events/winter-open/standings"
            raise ClientError(f"That is not an event's address. One looks like {example}", 400)
        self._http = httpx.Client(base_url=address, timeout=timeout, follow_redirects=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def standings(self) -> Standings:
        return self._get("standings", Standings)

    def players(self) -> list[Player]:
        return self._get("players", _Players).players

    def event(self) -> Event:
        return self._get(str(self._http.base_url).removesuffix("/"), Event)

    def pairings(self, number: int) -> Pairings:
        """A round with names and points. It is much smaller than `round`."""
        return self._get(f"rounds/{number}/pairings", Pairings)

    def fixtures(self) -> list[FixtureRound]:
        return self._get("fixtures", _Fixtures).rounds

    def announcements(self) -> list[Announcement]:
        return self._get("announcements", _Announcements).announcements

    def awards(self) -> list[Award]:
        return self._get("awards", _Awards).awards

    def battle(self, game_id: int) -> Battle:
        return self._get(f"../../games/{game_id}/battle", Battle)

    def ratings(self) -> list[Rating]:
        return self._get("../../ratings", _Ratings).rows

    def season(self, slug: str) -> list[SeasonRow]:
        return self._get(f"../../seasons/{quote(slug, safe='')}/standings", _Season).rows

    def person(self, person_id: int) -> Person:
        return self._get(f"../../people/{person_id}", Person)

    def round(self, number: int) -> Round:
        return self._get(f"rounds/{number}", Round)

    def clock(self, number: int) -> Clock:
        return self._get(f"rounds/{number}/clock", Clock)

    def changes(self, *, retry_seconds: float = 2) -> Iterator[int | None]:
        """The event's revision, at once and after every change, for ever.

        None means that the server is out of reach. The client then keeps trying by itself.
        """
        while True:
            try:
                yield from self._stream()
            except ClientError as error:
                if not error.passing:
                    raise
            yield None
            time.sleep(retry_seconds)

    def _stream(self) -> Iterator[int]:
        timeout = httpx.Timeout(self._http.timeout.connect, read=_SILENCE)
        try:
            with self._http.stream("GET", "stream", timeout=timeout) as response:
                _check(response)
                for line in response.iter_lines():
                    if line.startswith("data:"):
                        yield json.loads(line.removeprefix("data:"))["revision"]
        except httpx.HTTPError as error:
            raise self._unreachable(error) from error

    def _get(self, path: str, shape: type[_Shape]) -> _Shape:
        try:
            response = self._http.get(path)
        except httpx.HTTPError as error:
            raise self._unreachable(error) from error
        _check(response)
        try:
            return shape.model_validate_json(response.content)
        except ValidationError:
            message = f"The answer from {response.url} is not Adjutant's."
            raise ClientError(message, response.status_code) from None

    def _unreachable(self, error: httpx.HTTPError) -> ClientError:
        return ClientError(f"No answer from {self._http.base_url.netloc.decode()}: {error}")


def _check(response: httpx.Response) -> None:
    if response.is_success:
        return
    response.read()
    if response.headers.get("content-type") == "application/problem+json":
        raise ClientError(response.json()["detail"], response.status_code)
    raise ClientError(f"{response.url} answered {response.status_code}.", response.status_code)
