"""Events at every stage, with somebody in every role, that can be put back after each request."""

import re
from contextlib import closing, contextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy
from itertools import count
from types import SimpleNamespace

import httpx
from fastapi.routing import iter_route_contexts
from sqlmodel import select

from app.services.accounts import accounts, judges
from app.services.club import merging
from app.services.core.access import identify
from app.services.core.tokens import issue_token
from app.services.games.games import view_game
from app.store.backups import stored_tables
from app.store.database import open_database
from app.store.tables import Player, Webhook
from app.web.kit import cookies
from benchmarks.harness.actors import COMMAND_LINE
from tests.around.test_before import picture
from tests.fixtures.browser import Site
from tests.fixtures.friendlies import ANN, BOB, start
from tests.fixtures.hall import Api, Hall

ROLES = ("public", "player", "other player", "other judge", "judge", "organiser")
CUSTOM_LIST = {
    "custom": {
        "name": "Sample Battalion",
        "nation": "Italy",
        "side": "axis",
        "aggression": 1,
        "companies": [{"name": "HQ", "stands": 3, "quality": "veteran", "morale": 9, "hq": True}],
    }
}


@contextmanager
def open_world(settings):
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
    with closing(open_database(settings)) as db:
        site = Site(db)
        options = {"cookies": no_cookies, "timeout": 60, "trust_env": False, "verify": False}
        try:
            with httpx.Client(base_url=site.url, **options) as client:
                yield World(site, client)
        finally:
            site.stop()


class World:
    """`scenes` holds, for each stage, the ids that fill an address and the player concerned."""

    def __init__(self, site, client):
        self.app, self.url, self.client = site.app, site.url, client
        self.db = db = site.db
        self.api = Api(client, accounts.new_api_token(db))
        self.served = {
            f"{method} {route.path_format}": route
            for route in iter_route_contexts(self.app.routes)
            for method in set(route.methods or ()) - {"HEAD"}
        }
        self.tokens, self.sessions = {}, {}
        self.scenes = self._play()
        self._shared = self._staff() | {
            game: self.api("POST", f"/aids/{game}")["token"] for game in ("combat-hq", "efs")
        }
        self._revisions = count(10_000, 10_000)
        with db.read() as session:
            self._tables = stored_tables(session.connection())
        self._start = self._rows()

    def _play(self):
        names = [*"ABCDEF", "Sample Able"]  # The last is in the API's examples.
        main = Hall(self.api, names, True, {"name": "Open", "starts_at": "2026-05-02T09:00"})
        main.play()
        reported, bare, sided = main.pair()["games"]
        main.sides(reported)
        main.sides(sided)
        main.score(reported, 6, 2, by=main.token(reported, "b"))
        by_hand = Hall(self.api, "AB", True, {"name": "By hand", "setup": "players"})
        setting_up = by_hand.sides(by_hand.pair()["games"][0])
        entering = Hall(self.api, "ABC", True, {"name": "Entering", "check_in": True})
        draft = Hall(self.api, "ABCDE", False, {"name": "Draft"})
        self.tokens["other player"] = main.token(bare, "a")
        first = self._scene(main, reported)
        return {
            "reported": first,
            "no sides": self._scene(main, bare),
            "playing": self._scene(main, sided),
            "setting up": self._scene(by_hand, setting_up),
            "entering": self._scene(entering, bare | {"a": entering.ids["A"]}),
            "draft": self._scene(draft, draft.pair(draft=True)["games"][0]),
            "friendly": first | self._friendly({"a": ANN, "b": BOB}),
            "invited": first | self._friendly({"a": ANN}),
        }

    def _friendly(self, players):
        started = start(self.db, **players)
        view = view_game(self.db, identify(self.db, started.tokens["b"]), started.game_id)
        return {
            "slug": view.state.event.slug,
            "game_id": started.game_id,
            "revision": view.game.revision,
            "player_id": view.game.b_id,
            "token": started.tokens["b"],
        }

    def _scene(self, hall, game):
        name, player = hall.name(game["a"]), f"/players/{game['a']}"
        hall("PUT", f"{player}/call", {"note": "Line of sight"})
        if not hall.number:
            hall("PATCH", player, {"axis": CUSTOM_LIST})
        penalty = hall.player(name, "adjustments", {"points": -1, "reason": "Late"})
        return {
            "entry_id": hall.log()[0]["id"],
            "adjustment_id": penalty["id"],
            "ruling_id": hall("POST", "/rulings", {"title": "Dice", "text": "Flat."})["id"],
            "slug": hall.slug,
            "number": hall.number or 1,
            "game_id": game["id"],
            "revision": self.api("GET", f"/games/{game['id']}")["revision"],
            "player_id": game["a"],
            "players": [game["a"], list(hall.ids.values())[-1]],
            "token": hall.tokens[name],
        }

    def _staff(self):
        judges.add_judge(self.db, COMMAND_LINE, "open", "Sample judge")
        judges.add_judge(self.db, COMMAND_LINE, "draft", "Sample other judge")
        _, invitation = judges.add_judge(self.db, COMMAND_LINE, "open", "Sample spare")
        with self.db.write() as session:
            accounts.add_account(session, "Sample organiser", organiser=True)
            for role in ("judge", "other judge", "organiser"):
                account = accounts.account_named(session, f"Sample {role}")
                self.tokens[role] = issue_token(session, "api", account_id=account.id)
                self.sessions[role] = issue_token(session, "session", account_id=account.id)
            spare = accounts.account_named(session, "Sample spare").id
        merging.keep_apart(self.db, COMMAND_LINE, 1, 2)
        self.api("PUT", "/events/open/logo", content=picture())
        hook = self.api("POST", "/events/open/webhooks", {"url": "https://club.example/"})
        with self.db.write() as session:
            for player in session.exec(select(Player)):
                player.door_code = "K7M3XA"
            session.get_one(Webhook, hook["id"]).stopped = True  # Its worker would change rows.
        return {
            "announcement_id": self.api("POST", "/events/open/announcements", {"text": "Tea"})[
                "id"
            ],
            "hook_id": hook["id"],
            **{"person_id": 1, "change_id": 1},
            "season": self.api("POST", "/seasons", {"name": "Year", "events": ["open"]})["slug"],
            "prize_id": self.api("POST", "/events/open/prizes", {"kind": "best_painted"})["id"],
            "account_id": spare,
            "password": invitation.rpartition("/")[2],
            "token_id": accounts.list_api_tokens(self.db, COMMAND_LINE)[0].id,
            **{"id": "example", "pack_id": "example", "version": 1, "section": "battalions"},
            **{"side": "axis", "sheet": "standings", "kind": "csv", "proposal": "start_clock"},
        }

    def token(self, role, scene):
        return self.scenes[scene]["token"] if role == "player" else self.tokens.get(role)

    def ids(self, route, role, scene):
        """A value for each parameter in a route's path."""
        ids = self._shared | self.scenes[scene]
        if route.startswith("/p/"):
            ids["token"] = self.token(role, scene) or "unknown"
        elif owner := re.search(r"/(password|combat-hq|efs)/", route):
            ids |= {"token": self._shared[owner[1]], "number": "1012", "revision": 0}
        return ids

    def headers(self, role, scene, path):
        """A token for the API; for pages, what the role's browser would send."""
        if path.startswith("/api/"):
            token = self.token(role, scene)
            return {"Authorization": f"Bearer {token}"} if token else {}
        jar = {cookies.BROWSER: "browser"}
        if role in self.sessions:
            jar[cookies.SESSION] = self.sessions[role]
        elif role != "public":
            jar[cookies.PLAYER] = self.token(role, scene)
        return {
            "Cookie": "; ".join(f"{name}={value}" for name, value in jar.items()),
            "X-CSRF-Token": cookies.csrf_token(SimpleNamespace(cookies=jar), "browser"),
        }

    def send(self, role, scene, method, path, **options):
        """Returns the answer. The endless body of a stream is left unread."""
        headers = self.headers(role, scene, path) | options.pop("headers", {})
        with self.client.stream(method, path, headers=headers, **options) as response:
            if "text/event-stream" not in response.headers.get("content-type", ""):
                response.read()
        return response

    def _rows(self):
        with self.db.read() as session:
            execute = session.connection().execute
            return {
                table: [dict(row) for row in execute(table.select()).mappings()]
                for table in self._tables
            }

    def changed(self):
        return self._rows() != self._start

    def reset(self):
        """Revisions jump ahead, as in a restore, so that no cache is left with an undone state."""
        if not self.changed():
            return
        revision = next(self._revisions)
        with self.db.write() as session:
            connection = session.connection()
            for table in reversed(self._tables):
                connection.execute(table.delete())
            for table, rows in self._start.items():
                if table.name == "event":
                    for row in rows:
                        row["revision"] = revision
                if rows:
                    connection.execute(table.insert(), rows)
