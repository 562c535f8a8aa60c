"""The public pages, drawn as the public sees them, with links that work in a folder."""

import re
from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO
from typing import Any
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
from app.web.kit.templates import render
from app.web.kit.view import PageView
from app.web.room.common import event_context
from app.web.room.contents import of_player, of_players, of_standings
from app.web.summary.page import SummaryPage

# Users' text cannot match these, since templates escape its quotation marks and brackets.
_LINK = re.compile(r'\b(href|src)="(/[^"?#]*)[^"#]*(#[^"]*)?"')
_SCRIPT = re.compile(r"<script[^>]*></script>")
_TYPEFACE = STATIC / "vendor" / "oswald"


def build_site(db: Database, slug: str, apart: Apart) -> bytes:
    state = read_event(db, PUBLIC, slug)
    files, static = _files(state), set(_TYPEFACE.iterdir())
    view = PageView(Request({"type": "http", "path": "/", "query_string": b"", "headers": []}))

    def in_the_folder(link: re.Match[str]) -> str:
        """A link to what only the server has, such as a rule, is left as plain words."""
        attribute, path, anchor = link.groups("")
        if path.startswith("/static/"):
            static.add(STATIC / path.removeprefix("/static/"))
            return f'{attribute}="{path[1:]}"'
        return f'{attribute}="{files[path]}{anchor}"' if path in files else ""

    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as site:
        for path, template, context in _pages(db, state, apart):
            html = render(view, template, event_context(state) | context | {"on_disk": True})
            site.writestr(files[path], _LINK.sub(in_the_folder, _SCRIPT.sub("", html)))
        for file in sorted(static & set(STATIC.rglob("*.*"))):
            site.writestr(f"static/{file.relative_to(STATIC).as_posix()}", file.read_bytes())
        if logo := stored_logo(db, state.event):
            site.writestr("logo.png", b64decode(logo))
    return content.getvalue()


def _files(state: EventState) -> dict[str, str]:
    """By the address of each on the server."""
    home = f"/e/{state.event.slug}"
    files = {f"{home}/standings": "index.html", f"{home}/logo.png": "logo.png"}
    files |= {f"{home}/{page}": f"{page}.html" for page in ("players", "rounds")}
    files |= {f"{home}/players/{p.id}": f"player-{p.number}.html" for p in state.players.values()}
    for number, games in state.games.items():
        files[f"{home}/rounds/{number}"] = f"round-{number}.html"
        files |= {f"/games/{game.id}": f"game-{number}-{game.table}.html" for game in games}
    return files


def _pages(
    db: Database, state: EventState, apart: Apart
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each one's address, template and context."""
    home, lists = f"/e/{state.event.slug}", read_lists(db, PUBLIC, state.event.slug)
    standings, players, rounds = (f"{home}/{tab}" for tab in ("standings", "players", "rounds"))
    yield standings, "room/standings.html", of_standings(state) | {"tab": standings}
    yield players, "room/players.html", of_players(state, lists) | {"tab": players}
    for player in state.players.values():
        context = of_player(state, player, lists) | {"tab": players}
        yield f"{players}/{player.id}", "room/player.html", context
    by_table = {"by": "table", "tab": rounds}
    yield rounds, "room/round.html", by_table | {"round": state.current_round}
    for round_ in state.published:
        yield f"{rounds}/{round_.number}", "room/round.html", by_table | {"round": round_}
        for game in state.games[round_.number]:
            shown = view_game(db, PUBLIC, game.id)
            context = {"shown": shown, "summary": SummaryPage(summary_of(shown), None, apart)}
            yield f"/games/{game.id}", "room/game.html", context | {"tab": rounds}
