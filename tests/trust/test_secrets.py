"""Nothing that a reader can fetch depends on a secret that is not his.

Every GET route, page or API, is read before and after the secret is changed behind the server's
back. A new route is covered as soon as it exists.
"""

import io
import re
from contextlib import closing
from itertools import product
from typing import get_args
from zipfile import ZipFile

import pytest
from fastapi import APIRouter
from fastapi.testclient import TestClient
from pypdf import PdfReader
from sqlmodel import select

from app.api import routers as api
from app.server.application import create_app
from app.services.games.scenarios import save_setup, setup_of
from app.store.database import open_database
from app.store.tables import ArmyList, Battle, Game, Player, Scenario
from app.web import routers as web
from app.web.kit import cookies
from tests.fixtures.browser import organiser_session

# A stream never ends.
LEFT_OUT = ("/stream",)
# An export or a backup gives a judge everything, and logs it. Others are tried.
EXPORTS = ("/export", "/event.json", "/hall/backup")
NO_EVENT_IN_IT = re.compile(
    r"/aids/(combat-hq|efs)|(/console)?/packs/|/password/|/tables|/lists/builder"
)
QUERIES = {
    r"^/rules|^/aids": "?event={slug}&game={game_id}&q=marker",
    r"/print/\{document\}": "?round={number}",
}
PRINTED_AT = re.compile(r"\d{4}-\d\d-\d\d\s+\d\d:\d\d")
FRESH_EACH_TIME = re.compile(r'<input type="hidden" name="_key"[^>]*>|[\d.]+ [MGT]B is free')


def addresses_of(route, known):
    """With every value that a parameter lists. One that cannot be filled in fails the test."""
    listed = {p.name: get_args(p.field_info.annotation) for p in route.dependant.path_params}
    values = {n: [known[n]] if n in known else listed.get(n) for n in route.param_convertors}
    assert all(values.values()), f"Give this test a value for each parameter of {route.path}"
    query = "".join(text for where, text in QUERIES.items() if re.search(where, route.path))
    return [
        (route.path_format + query).format(**known | dict(zip(values, chosen, strict=True)))
        for chosen in product(*values.values())
    ]


def addresses(**known):
    known = {"person_id": 1, "season": "year"} | known
    for routers, prefix in (((*api.ROUTERS, *web.API_ROUTERS), "/api/v1"), (web.ROUTERS, "")):
        for route in (route for router in routers for route in router.routes):
            left_out = NO_EVENT_IN_IT.match(route.path) or route.path.endswith(LEFT_OUT)
            if "GET" in route.methods and not left_out:
                yield from (prefix + address for address in addresses_of(route, known))


def content_of(answer):
    if answer.content.startswith(b"%PDF"):
        pages = PdfReader(io.BytesIO(answer.content)).pages
        return [PRINTED_AT.sub("", page.extract_text()) for page in pages]
    if answer.content.startswith(b"PK"):
        book = ZipFile(io.BytesIO(answer.content))
        return [book.read(name) for name in book.namelist() if not name.startswith("docProps/")]
    return FRESH_EACH_TIME.sub("", answer.text)


def seen(client, token, session, known):
    """What one reader gets from each address, be it a refusal."""
    found = {}
    for path in addresses(token=token, **known):
        if session and path.endswith(EXPORTS):
            continue
        client.cookies = {cookies.BROWSER: "same"} | ({cookies.SESSION: session} if session else {})
        bearer = {"Authorization": f"Bearer {token}"} if "/api/" in path else {}
        # A judge who asks for the values is given them, and that is logged.
        asking = {} if session else {"X-Reveal": "1"}
        answer = client.get(path, headers=bearer | asking)
        assert answer.status_code != 422, f"Give this test the query that {path} needs"
        found[path] = answer.status_code, content_of(answer)
    return found


def who_notices(db, readers, change, **known):
    """For each reader's token and session, the addresses whose answer is altered by the change."""

    def read_all():
        # The change raises no revision, so only a server with empty caches would show it.
        with (
            closing(open_database(db.settings)) as fresh,
            TestClient(create_app(db.settings, fresh), follow_redirects=False) as client,
        ):
            return {name: seen(client, *reader, known) for name, reader in readers.items()}

    before = read_all()
    change()
    after = read_all()
    assert all(sum(status == 200 for status, _ in each.values()) > 25 for each in before.values())
    return {
        name: [path for path in pages if pages[path] != after[name][path]]
        for name, pages in before.items()
    }


def test_a_route_that_cannot_be_filled_in_is_not_passed_over():
    router = APIRouter()

    @router.get("/e/{slug}/teams/{team}")
    def team(slug: str, team: int): ...

    with pytest.raises(AssertionError, match="teams"):
        addresses_of(router.routes[0], {"slug": "winter-open"})


def test_marker_values_and_the_hidden_company_reach_only_their_owners(db, hall):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    sheet = {"markers": [{"id": "a1", "a": "occupies"}]}
    event.result(game, {"sheet": sheet}, by=event.token(game, "b"))
    # Each marker counts differently, so the running score would tell any two values apart.
    marks = [
        {"seat": "a", "marker": "a1", "reach": "occupies"},
        {"seat": "a", "marker": "a2", "reach": "occupies"},
        {"seat": "b", "marker": "a2", "reach": "near"},
        {"seat": "b", "hide": "able", "under": 1},
    ]
    path, defender = f"/games/{game['id']}/battle/marks", event.token(game, "b")
    event.api("POST", path, {"key": "1", "marks": marks}, by=defender)
    # A judge's first poster is logged, which would be noticed too.
    bearer = {"Authorization": f"Bearer {event.api.token}"}
    event.api.client.get(f"/api/v1/events/{event.slug}/poster.pdf", headers=bearer)

    def rearrange():
        with db.write() as session:
            scenario = session.get_one(Scenario, game["id"])
            setup = setup_of(scenario)
            values = setup.values | {"a1": setup.values["a3"], "a3": setup.values["a1"]}
            save_setup(scenario, setup.model_copy(update={"values": values}))

    readers = {
        "owner": (event.token(game, "a"), None),
        "opponent": (event.token(game, "b"), None),
        "judge": (event.api.token, organiser_session(db)),
    }
    noticed = who_notices(
        db, readers, rearrange, slug=event.slug, game_id=game["id"], player_id=game["a"], number=1
    )
    assert f"/api/v1/games/{game['id']}/battle" in noticed.pop("owner")
    assert noticed == {"opponent": [], "judge": []}

    def hide_another():
        with db.write() as session:
            battle = session.get_one(Battle, game["id"])
            hidden = battle.record["hidden"] | {"company": "baker", "under": 2}
            battle.record = battle.record | {"hidden": hidden}

    noticed = who_notices(
        db,
        readers,
        hide_another,
        slug=event.slug,
        game_id=game["id"],
        player_id=game["a"],
        number=1,
    )
    assert noticed.pop("opponent") == [
        f"/api/v1/games/{game['id']}/battle",
        f"/p/{defender}",
        f"/p/{defender}/games/{game['id']}",
    ]
    assert noticed == {"owner": [], "judge": []}


def test_a_draft_a_hidden_list_and_an_entrys_private_details_reach_no_other_player(db, hall):
    event = hall("ABCD", lists=True)
    one, two = event.pair(draft=True)["games"]

    def alter():
        with db.write() as session:
            session.get_one(Player, one["a"]).sqlmodel_update(
                {
                    "contact": "0100 000000",
                    "paid": True,
                    "answers": {"Diet": "Fish"},
                    "door_code": "K7M3XA",
                }
            )
            for row in session.exec(select(ArmyList).filter_by(player_id=one["a"])):
                row.battalion = row.battalion | {"name": "Another", "aggression": 0}
            session.get_one(Game, one["id"]).b_id = two["b"]
            session.get_one(Game, two["id"]).b_id = one["b"]

    readers = {"owner": (event.token(one, "a"), None), "other": (event.token(one, "b"), None)}
    noticed = who_notices(
        db, readers, alter, slug=event.slug, game_id=one["id"], player_id=one["a"], number=1
    )
    assert noticed["owner"]
    assert noticed["other"] == []
