"""Decides which requests wait, so that a result is saved at once however busy the hall is.

Python runs one thread at a time, so requests that are let in together all finish late. Those that
nobody is standing at the desk for are therefore let in one by one, in the gaps between writes.
"""

import asyncio
import heapq
import re
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from enum import IntEnum
from itertools import count

from anyio.lowlevel import RunVar
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.work.queue import while_waiting

LONGEST_YIELD = 0.25
"""Seconds that the line gives way to writes. If they never pause, it then moves for as long."""
LONGEST_TURN = 1.0
"""Seconds after which the next is let in beside one that is slow, or waiting for something else."""

_OPEN_TO_STRANGERS = re.compile(
    r"/e/[^/]+/register|/api/v1/events/[^/]+/players|/(api/v1/)?aids/.*|/api/v1/tools/.*"
    r"|/play|/api/v1/friendlies(/.*)?|/p/[^/]+/friendly/.*|/tables/.*|/lists/.*"
)
_HEAVY_AND_PUBLIC = re.compile(
    r"(/api/v1)?/(stats|ratings|people/[^/]+|seasons/[^/]+(/.*)?)|/tables(/.*)?"
    r"|/api/v1/events/[^/]+/(files/.*|(standings|poster|entry-form|rounds/[^/]+/pairings)\.pdf)"
    r"|/(api/v1/events|e)/[^/]+/player-pack\.pdf"
)


class Lane(IntEnum):
    """Each counts as having come this many seconds later than it did, so none waits for ever."""

    WRITE = -1
    """Never waits."""
    OWN_REFRESH = 0
    STRANGER = 3
    ROOM_REFRESH = 6


def lane_of(scope: Scope) -> Lane | None:
    """None for a request that neither waits nor is waited for, such as a page being opened."""
    if scope["method"] in ("GET", "HEAD", "OPTIONS"):
        if (live := Headers(scope=scope).get("x-live")) is None:
            return Lane.STRANGER if _HEAVY_AND_PUBLIC.fullmatch(scope["path"]) else None
        return Lane.ROOM_REFRESH if live == "room" else Lane.OWN_REFRESH
    return Lane.STRANGER if _OPEN_TO_STRANGERS.fullmatch(scope["path"]) else Lane.WRITE


class Line:
    def __init__(self) -> None:
        self._writes = 0
        self._no_writes = asyncio.Event()
        self._waiting: list[tuple[float, int, asyncio.Event, asyncio.Event]] = []
        self._arrivals = count()
        self._usher: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def write(self) -> AsyncIterator[None]:
        self._writes += 1
        self._no_writes.clear()
        try:
            yield
        finally:
            self._writes -= 1
            if not self._writes:
                self._no_writes.set()

    @asynccontextmanager
    async def turn(self, lane: Lane) -> AsyncIterator[None]:
        called, done = asyncio.Event(), asyncio.Event()
        due = time.monotonic() + lane
        heapq.heappush(self._waiting, (due, next(self._arrivals), called, done))
        if self._usher is None or self._usher.done():
            self._usher = asyncio.create_task(self._call_each())
        try:
            await called.wait()
            yield
        finally:
            done.set()

    async def _call_each(self) -> None:
        yields_from = 0.0
        while self._waiting:
            if self._writes and time.monotonic() >= yields_from:
                await _wait(self._no_writes, LONGEST_YIELD)
                if self._writes:
                    yields_from = time.monotonic() + LONGEST_YIELD
            *_, called, done = heapq.heappop(self._waiting)
            called.set()
            await _wait(done, LONGEST_TURN)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


_lines: RunVar[Line] = RunVar("line")


def _line() -> Line:
    """One for each event loop, which in a server is one for each worker."""
    if (line := _lines.get(None)) is None:
        _lines.set(line := Line())
    return line


class Turns:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lane = lane_of(scope) if scope["type"] == "http" else None
        if lane is None:
            await self.app(scope, receive, send)
            return
        place = AsyncExitStack()

        async def take_place() -> None:
            await place.enter_async_context(
                _line().write() if lane is Lane.WRITE else _line().turn(lane)
            )

        @asynccontextmanager
        async def step_aside() -> AsyncIterator[None]:
            """Nobody waits behind a request that is itself waiting for heavy work."""
            await place.aclose()
            yield
            await take_place()

        async def send_after_turn(message: Message) -> None:
            await place.aclose()  # A slow phone takes its answer in its own time.
            await send(message)

        before = while_waiting.set(step_aside)
        try:
            await take_place()
            await self.app(scope, receive, send if lane is Lane.WRITE else send_after_turn)
        finally:
            while_waiting.reset(before)
            await place.aclose()
