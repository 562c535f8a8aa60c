"""Sends webhooks' messages. No write waits for it, and no receiver for another."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from ssl import SSLContext
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, ValidationError

from app.errors import Invalid, Refusal
from app.render.hook_messages import posting
from app.services.hooks import receivers
from app.services.hooks.deliveries import (
    ANSWER_SECONDS,
    Answer,
    Parcel,
    due_hooks,
    record_answer,
    take_next,
)
from app.settings import Settings
from app.store.database import Database
from app.store.tables import utc_now

if TYPE_CHECKING:
    import httpx

logger = logging.getLogger("adjutant")

SECONDS_BETWEEN_LOOKS = 0.5
_LONGEST_ANSWER = 4096


class _AskedToWait(BaseModel):
    retry_after: float = Field(ge=0, allow_inf_nan=False)


@asynccontextmanager
async def delivering(db: Database) -> AsyncIterator[None]:
    running: dict[int, asyncio.Task[None]] = {}

    async def keep_looking() -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            with suppress(Refusal):  # The database is busy or away, and the next look will do.
                for hook_id in set(await asyncio.to_thread(due_hooks, db)) - set(running):
                    running[hook_id] = asyncio.create_task(deliver(hook_id))

    async def deliver(hook_id: int) -> None:
        try:
            while parcel := await asyncio.to_thread(take_next, db, hook_id):
                await asyncio.to_thread(record_answer, db, parcel, await send(db.settings, parcel))
        except Refusal as refusal:
            logger.warning("A webhook's message will be tried again. %s", refusal.message)
        finally:
            del running[hook_id]

    looking = asyncio.create_task(keep_looking())
    try:
        yield
    finally:
        tasks = [looking, *running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def send(settings: Settings, parcel: Parcel) -> Answer:
    """What went wrong is told in words of our own, since a library's may hold the address."""
    tls = await asyncio.to_thread(_tls)
    import httpx

    try:
        url = httpx.URL(parcel.hook.url)
        async with asyncio.timeout(ANSWER_SECONDS):
            numbers = await asyncio.to_thread(receivers.look_up, url.raw_host.decode())
            receivers.check_numbers(settings, numbers)
            for number in numbers:
                with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                    return await _exchange(_request(settings, parcel, url, number), tls)
    except TimeoutError:
        return Answer(trouble=f"It did not answer in {ANSWER_SECONDS} seconds.")
    except (OSError, UnicodeError, httpx.InvalidURL):
        return Answer(trouble="Its name was not found. Is this computer online?")
    except Invalid as refusal:
        return Answer(trouble=refusal.message)
    except httpx.HTTPError:
        return Answer(trouble="The connection broke before it answered.")
    return Answer(trouble="It refused the connection, or its certificate is not valid.")


@cache
def _tls() -> SSLContext:
    """httpx and its certificates are slow to load, and most servers never need them."""
    import httpx

    return httpx.create_ssl_context()


def _request(settings: Settings, parcel: Parcel, url: "httpx.URL", number: str) -> "httpx.Request":
    """To the very address that was checked, so that a second look-up cannot give another."""
    import httpx

    message = posting(parcel.hook, parcel.delivery, utc_now(), settings.public_url)
    target = url.copy_merge_params(message.query) if message.query else url
    return httpx.Request(
        "POST",
        target.copy_with(host=number),
        content=message.body,
        headers=message.headers | {"Host": url.netloc.decode()},
        extensions={"sni_hostname": url.raw_host.decode(), "timeout": {"connect": 2}},
    )


async def _exchange(request: "httpx.Request", tls: SSLContext) -> Answer:
    """A bare transport follows no redirect, uses no proxy and logs no address."""
    import httpx

    async with httpx.AsyncHTTPTransport(verify=tls) as transport:
        response = await transport.handle_async_request(request)
        if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
            return Answer(response.status_code)
        body = await anext(response.aiter_raw(_LONGEST_ANSWER), b"")
    with suppress(ValidationError):
        return Answer(429, retry_after=_AskedToWait.model_validate_json(body).retry_after)
    with suppress(ValidationError):
        asked = _AskedToWait.model_validate({"retry_after": response.headers.get("retry-after")})
        return Answer(429, retry_after=asked.retry_after)
    return Answer(429)
