"""The public pages, drawn as the public sees them, with links that work in a folder."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import Request

from app.paths import STATIC
from app.services.core.access import PUBLIC
from app.services.core.apart import Apart
from app.services.core.reading import read_event
from app.services.core.state import EventState
from app.services.entries.army_lists import read_lists
from app.services.events.logos import stored_logo
from app.services.games.games import view_game
from app.services.games.summaries import summary_of
from app.store.database import Database
from app.store.tables import Round
from app.web.kit.templates import render
from app.web.kit.view import PageView
from app.web.room.common import event_context
from app.web.room.contents import of_player, of_players, of_standings
from app.web.summary.page import SummaryPage

# Users' text cannot match these, since templates escape its quotation marks and brackets.
_LINK = re.compile(r'\b(href|src)="(/[^"?#]*)[^"#]*(#[^"]*)?"')
_SCRIPT = re.compile(r"<script[^>]*></script>")
_TYPEFACE = STATIC / "vendor" / "oswald"

_Context = dict[str, Any]


class _Page(NamedTuple):
    address: str
    """On the server."""
    file: str
    tab: str
    template: str
    context: Callable[[], _Context]
    """Every page is listed before any is drawn, but a large event's games are read one by one."""


def build_site(db: Database, slug: str, apart: Apart) -> bytes:
    state = read_event(db, PUBLIC, slug)
    pages, static = list(_pages(db, state, apart)), set(_TYPEFACE.iterdir())
    files = {page.address: f"{page.file}.html" for page in pages}
    files[f"/e/{slug}/logo.png"] = "logo.png"
    view = PageView(Request({"type": "http", "path": "/", "query_string": b"", "headers": []}))

    def in_the_folder(link: re.Match[str]) -> str:
        """A link to what only the server has, such as a rule, is left as plain words."""
        attribute, path, anchor = link.groups("")
        if path.startswith("/static/"):
            static.add(STATIC / path.removeprefix("/static/"))
            return f'{attribute}="{path[1:]}"'
        return f'{attribute}="{files[path]}{anchor}"' if path in files else ""

    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as site:
        for page in pages:
            context = event_context(state) | page.context() | {"tab": page.tab, "on_disk": True}
            html = render(view, f"room/{page.template}.html", context)
            site.writestr(files[page.address], _LINK.sub(in_the_folder, _SCRIPT.sub("", html)))
        for file in sorted(static & set(STATIC.rglob("*.*"))):
            site.writestr(f"static/{file.relative_to(STATIC).as_posix()}", file.read_bytes())
        if logo := stored_logo(db, state.event):
            site.writestr("logo.png", b64decode(logo))
    return content.getvalue()


def _pages(db: Database, state: EventState, apart: Apart) -> Iterator[_Page]:
    home, lists = f"/e/{state.event.slug}", read_lists(db, PUBLIC, state.event.slug)
    standings, players, rounds = (f"{home}/{tab}" for tab in ("standings", "players", "rounds"))

    def of_round(round_: Round | None) -> _Context:
        return {"round": round_, "by": "table"}

    def of_game(game_id: int) -> _Context:
        shown = view_game(db, PUBLIC, game_id)
        return {"shown": shown, "summary": SummaryPage(summary_of(shown), None, apart)}

    yield _Page(standings, "index", standings, "standings", partial(of_standings, state))
    yield _Page(players, "players", players, "players", partial(of_players, state, lists))
    for player in state.players.values():
        context = partial(of_player, state, player, lists)
        yield _Page(f"{players}/{player.id}", f"player-{player.number}", players, "player", context)
    yield _Page(rounds, "rounds", rounds, "round", partial(of_round, state.current_round))
    for round_ in state.published:
        number, context = round_.number, partial(of_round, round_)
        yield _Page(f"{rounds}/{number}", f"round-{number}", rounds, "round", context)
        for game in state.games[number]:
            name, context = f"game-{number}-{game.table}", partial(of_game, game.id)
            yield _Page(f"/games/{game.id}", name, rounds, "game", context)
