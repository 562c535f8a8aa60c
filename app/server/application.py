"""Puts the web application together."""

import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType

from fastapi import FastAPI, Request
from starlette.middleware.gzip import GZipMiddleware

from app.api.cache import EventCache
from app.paths import STATIC
from app.server.description import INTRODUCTION, DescribedApp, docs_page
from app.server.errors import install_error_handlers
from app.server.headers import SecurityHeaders
from app.server.limits import Limits
from app.server.methods import HeadAsGet
from app.server.phones import NoticePhones
from app.server.routes import routes
from app.server.shortcut import CachedStandings
from app.server.static import TypedStaticFiles
from app.server.turns import Turns
from app.server.watch import watching
from app.services.core.streams import Streams
from app.services.hall.reach import Lan, Reach
from app.services.packs.packs import load_seed_packs
from app.settings import Settings
from app.store.database import Database, open_database
from app.web import kit
from app.web.kit.outcomes import TellOutcome
from app.work.courier import delivering
from app.work.queue import WorkQueue


def create_app(settings: Settings, db: Database | None = None, lan: Lan | None = None) -> FastAPI:
    """The application, on `db` if given, or else on the database that the settings select."""
    db = db or open_database(settings)
    app = DescribedApp(
        title="Adjutant",
        version="1",
        description=INTRODUCTION,
        lifespan=_lifespan,
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.db = db
    app.state.settings = settings
    app.state.reach = Reach(settings, lan)
    app.state.streams = Streams(db)
    app.state.standings = EventCache()
    app.state.work = WorkQueue()
    load_seed_packs(db)
    install_error_handlers(app)

    app.add_api_route("/healthz", _health, include_in_schema=False)
    app.add_api_route("/docs", docs_page, include_in_schema=False)
    app.mount(
        "/static",
        GZipMiddleware(TypedStaticFiles(directory=STATIC), compresslevel=5),
        name="static",
    )
    app.router.routes.extend(routes())

    # From the innermost outwards.
    kit.install(app)
    app.add_middleware(Turns)
    app.add_middleware(Limits)
    app.add_middleware(TellOutcome)
    app.add_middleware(CachedStandings, db, app.state.standings)
    app.add_middleware(HeadAsGet)
    app.add_middleware(NoticePhones, app.state.reach)
    app.add_middleware(SecurityHeaders)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # uvicorn waits for open responses before it ends the lifespan, so streams must end sooner.
    if threading.current_thread() is threading.main_thread():
        _on_signal(signal.SIGINT, app.state.streams.close)
        _on_signal(signal.SIGTERM, app.state.streams.close)
    # A write lets go of the interpreter at every query, and by default would then wait 5 ms to get
    # it back from a thread that is drawing a page.
    sys.setswitchinterval(0.0005)
    with watching(app.state.db, app.state.reach, app.state.streams):
        async with delivering(app.state.db):
            yield
    app.state.streams.close()
    app.state.work.close()
    app.state.db.close()


def _on_signal(number: signal.Signals, action: Callable[[], None]) -> None:
    """Act, and then hand the signal to the server, which puts the old handler back at its end."""
    server_handler = signal.getsignal(number)
    if callable(server_handler):

        def handler(received: int, frame: FrameType | None) -> None:
            action()
            server_handler(received, frame)

        signal.signal(number, handler)


def _health(request: Request) -> dict[str, str]:
    with request.app.state.db.read():
        return {"status": "ok"}
