"""F7: a stranger's entries, closing registration, and removing entries in bulk."""

import json
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

import pytest
from fastapi.testclient import TestClient

from app.services.core.access import PUBLIC
from app.services.entries import players, shares
from app.services.packs.pack_events import events_taking_lists
from app.store.tables import utc_now
from tests.fixtures.hall import LISTS


@pytest.fixture
def register_from(api):
    def register(address, event, name):
        client = TestClient(api.client.app, client=(address, 1))
        return client.post(f"/api/v1/events/{event.slug}/players", json={"name": name}).json()

    return register


def statuses(event):
    return {p["name"]: p["status"] for p in event("GET", "/players")["players"]}


def test_a_flood_leaves_room_for_others_and_is_removed_in_one_step(
    hall, register_from, monkeypatch
):
    monkeypatch.setattr(shares, "ENTRIES_FROM_ONE_VISITOR", 3)
    monkeypatch.setattr(shares, "ENTRIES_FROM_THE_PUBLIC", 5)
    event = hall("A", capacity=3)
    flood = [register_from("192.0.2.1", event, f"Junk {n}") for n in range(4)]
    assert [each.get("code") for each in flood] == [None, None, None, "limit_reached"]
    real = [register_from("192.0.2.2", event, name) for name in "BCD"]
    assert [each.get("code") for each in real] == [None, None, "limit_reached"]
    event.register("E")

    done = event("POST", "/players/remove", {"same_network_as": flood[0]["id"]})
    assert done == {"removed": 3, "kept": []}
    assert statuses(event) == {"A": "active", "B": "active", "C": "active", "E": "waiting"}
    event("GET", "/players", by=flood[0]["token"], expect=401)
    assert register_from("192.0.2.1", event, "Neighbour")["status"] == "waiting"


def test_a_hall_behind_one_address_all_gets_in(hall, db):
    event = hall("")
    for number in range(260):
        players.register(db, PUBLIC, event.slug, players.NewPlayer(name=f"Sample {number}"), "hall")
    assert list(statuses(event).values()) == ["active"] * 260


def test_a_player_cannot_grow_the_log_without_end(hall, monkeypatch):
    monkeypatch.setattr(shares, "CHANGES_TO_ONE_ENTRY", 3)
    event = hall("AB", check_in=True)

    def requests(name, text):
        own = f"/players/{event.ids[name]}"
        yield "PATCH", own, {"club": text}
        yield "PUT", f"{own}/call", {"note": text}
        yield "POST", f"{own}/check-in?present={text == 'first'}", None

    for request in requests("A", "first"):
        event(*request, by=event.tokens["A"])
    for request in requests("A", "again"):
        assert event(*request, by=event.tokens["A"], expect=409)["code"] == "limit_reached"
        event(*request)
    for request in requests("B", "first"):
        event(*request, by=event.tokens["B"])


def test_sitting_out_and_coming_back_count_towards_that_limit(hall, monkeypatch):
    monkeypatch.setattr(shares, "CHANGES_TO_ONE_ENTRY", 2)
    event = hall("AB", league=True)
    path, own = f"/players/{event.ids['A']}/sit-out/1", event.tokens["A"]
    event("PUT", path, by=own)
    event("DELETE", path, by=own)
    assert event("PUT", path, by=own, expect=409)["code"] == "limit_reached"
    event("PUT", path)


def test_closed_registration_stops_only_the_public_entering(hall):
    event = hall("A", lists=True)
    assert event("GET", "")["registration_open"]
    assert not event("PATCH", "", {"registration_closed": True})["registration_open"]
    for by in (None, event.tokens["A"]):
        refusal = event("POST", "/players", {"name": "B"}, by=by, expect=409)
        assert refusal["code"] == "registration_closed"
    changes = {"club": "Sample Club", "axis": None, "allied": LISTS["allied"]}
    assert not event("PATCH", f"/players/{event.ids['A']}", changes, by=event.tokens["A"])["axis"]
    event.register("C")
    assert event("PATCH", "", {"registration_closed": False})["registration_open"]
    event("POST", "/players", {"name": "B"}, by=None, expect=201)


def test_closed_registration_travels_in_the_file(hall, api):
    event = hall("AB")
    event("PATCH", "", {"registration_closed": True})
    file = event("GET", "/export")
    assert file["version"] == 2
    slug = api("POST", "/events/import", content=json.dumps(file))["slug"]
    assert api("GET", f"/events/{slug}")["registration_closed"]


def test_the_pages_follow_the_consoles_switch(hall, signed_in, visitor):
    event = hall("A", lists=True)
    console, home = f"/console/events/{event.slug}", f"/e/{event.slug}"
    signs = {
        home: f"{home}/register",
        f"{home}/players": f"{home}/register",
        f"{home}/register": f'action="{home}/register"',
        f"{home}/display": "Scan to register",
        "/": "Open for registration",
    }
    for is_open in (False, True):
        signed_in.submit(console, f"{console}/registration")
        shown = {page: sign in visitor.get(page).text for page, sign in signs.items()}
        assert shown == dict.fromkeys(signs, is_open)
        assert bool(events_taking_lists(visitor.app.state.db)) == is_open
        assert "Save entry" in visitor.get(f"/p/{event.tokens['A']}/entry").text


def test_bulk_removal_keeps_and_names_those_who_were_paired(hall):
    event, other = hall("ABC"), hall("Z")
    event.pair()
    for name in "DE":
        event.register(name)
    lines, ids = len(event.log()), [*event.ids.values(), other.ids["Z"], 10**30]
    done = event("POST", "/players/remove", {"ids": ids})
    assert (done["removed"], [p["name"] for p in done["kept"]]) == (2, ["C", "B", "A"])
    assert event("POST", "/players/remove", {"ids": ids})["removed"] == 0
    assert len(event.log()) == lines + 1
    assert (list(statuses(event)), list(statuses(other))) == (["A", "B", "C"], ["Z"])


def test_bulk_removal_needs_a_condition_and_meets_every_one(hall):
    event = hall(["Zoë One", "Able"], time_zone="Asia/Tokyo")
    since = utc_now().astimezone(ZoneInfo("Asia/Tokyo")).replace(tzinfo=None).isoformat()
    for name in ("Zoë Two", "Baker"):
        event.register(name)
    for nothing in ({}, {"find": " "}, {"ids": None}):
        event("POST", "/players/remove", nothing, expect=422)
    for nobody in ({"ids": []}, {"same_network_as": event.ids["Able"]}):
        assert event("POST", "/players/remove", nobody)["removed"] == 0
    event("POST", "/players/remove", {"find": "zoe", "since": since})
    assert list(statuses(event)) == ["Zoë One", "Able", "Baker"]


@pytest.mark.slow
def test_the_console_removes_thousands_and_only_those_it_counted(hall, signed_in):
    event = hall("AB")
    names = "\n".join(["Name", *(f"Junk {number}" for number in range(5100))])
    event("POST", "/players/import", content=names)
    page = f"/console/events/{event.slug}/players/remove"
    assert "Remove all 5,100 found" in signed_in.get(f"{page}?find=junk&since=").text
    form = signed_in.form(f"{page}/confirm?find=junk&since=&same_network_as=&all=true", page)
    event.register("Junkers")
    assert "Removed 5,100 players." in signed_in.post(page, data=form).text
    assert list(statuses(event)) == ["A", "B", "Junkers"]

    assert "Nobody to remove" in signed_in.get(f"{page}/confirm").text
    ticked = f"{page}/confirm?{urlencode({'id': event.ids['B']})}"
    assert "Remove 1 player?" in signed_in.get(ticked).text
    signed_in.submit(ticked, page)
    assert list(statuses(event)) == ["A", "Junkers"]
