import json
import re
from contextlib import closing
from copy import copy
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from app.services.accounts.accounts import new_api_token
from app.settings import Settings
from app.store.database import open_database
from app.store.snapshot_folders import every_snapshot
from tests.fixtures.browser import Site
from tests.fixtures.busy import busy_hall, facts
from tests.fixtures.hall import LISTS, Api, Hall

RELEASE_1 = Path(__file__).parents[1] / "fixtures/releases/1/event.json"


def file_of(event):
    return json.dumps(event("GET", "/export"))


def copy_on(api, event):
    other = copy(event)
    other.api, other.slug = api, api("POST", "/events/import", content=file_of(event))["slug"]
    other.ids, other.tokens = ids_in(other), {}
    return other


def ids_in(event):
    return {player["name"]: player["id"] for player in event("GET", "/players")["players"]}


def code_of(event, name):
    return event("GET", f"/players/{event.ids[name]}")["private"]["door_code"]


def update(event, source, query="", **options):
    done = event("PUT", f"/import{query}", content=file_of(source), **options)
    event.ids, event.number = ids_in(event), source.number
    return done


def play(event):
    for game in event.pair()["games"]:
        event.sides(game)
    event.finish()


@pytest.fixture
def laptop_api(tmp_path):
    with closing(open_database(Settings(data_dir=tmp_path / "laptop", snapshots_kept=0))) as db:
        server = Site(db)
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
            yield Api(client, new_api_token(db))
        server.stop()


@pytest.mark.both_databases
def test_from_home_to_the_hall_and_back_twice(db, site, laptop_api):
    db.settings.snapshots_kept = 5
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
        api = Api(client, new_api_token(db))
        home = Hall(api, "ABC", True, {"rounds": 2, "final": False, "check_in": True})
        ids, codes = dict(home.ids), {name: code_of(home, name) for name in "ABC"}
        home("PUT", "/away", {"away": True})
        hall = copy_on(laptop_api, home)
        assert home("POST", "/players", {"name": "Z"}, by=None, expect=409)["code"] == "event_away"
        for name, code in codes.items():
            typed = {"name": name.lower(), "door_code": f"{code[:3]} {code[3:]}".lower()}
            hall.tokens[name] = hall("POST", "/claim", typed, by=None)["token"]
        walk_in = hall("POST", "/players", {"name": "Walk-in", **LISTS}, by=None)
        hall.ids["Walk-in"], hall.tokens["Walk-in"] = walk_in["id"], walk_in["token"]
        play(hall)

        assert update(home, hall)["changes"] == [
            "1 entry added: Walk-in",
            "3 entries checked in: A; B; C",
            "Round 1: 2 new games, 2 new results",
        ]
        assert any("updated" in file.name for file in every_snapshot(db.settings))
        first_games = home.round()["games"]
        home("POST", "/rulings", {"title": "Overnight", "text": "Dice lie flat."})
        home.player("A", "adjustments", {"points": -1, "reason": "Late"})
        home("PUT", "/away", {"away": True})
        assert update(hall, home)["lost"] == []
        play(hall)
        assert update(home, hall)["lost"] == []

        assert facts(api, home.slug) == facts(laptop_api, hall.slug)
        assert home.ids.items() > ids.items()
        assert home("GET", "/rounds/1")["games"] == first_games
        for each in (home, hall):
            assert [event["slug"] for event in each.api("GET", "/events")["events"]] == ["open"]
            assert each.api("GET", "/stats")["games"] == 4
            assert [row["games"] for row in each.api("GET", "/ratings")["rows"]] == [2] * 4
            for name, token in each.tokens.items():
                assert f"{name} · Open" in each.api.client.get(f"/p/{token}").text
        claim = {"name": "Walk-in", "door_code": code_of(hall, "Walk-in")}
        assert home("POST", "/claim", claim, by=None)["id"] == home.ids["Walk-in"]


@pytest.mark.both_databases
def test_what_would_be_lost_is_named_and_only_force_loses_it(api):
    home = busy_hall(api)
    hall = copy_on(api, home)
    hall.register("Hall only")
    hall.register("In both")
    hall("PATCH", f"/players/{hall.ids['Gus']}", {"name": "Spare"})
    hall("PATCH", f"/players/{hall.ids['Ann Lee']}", {"name": "Gus"})
    hall("PATCH", f"/players/{hall.ids['Gus']}", {"name": "Ann Lee"})
    both, lost = home.register("In both"), home.register("Home only")
    home.finish()
    home.pair()
    before = facts(api, home.slug)

    refusal = home("PUT", "/import", content=file_of(hall), expect=409)
    assert refusal["code"] == "changes_lost" and "Home only registered" in refusal["detail"]
    preview = home("PUT", "/import?preview=true", content=file_of(hall))
    assert "Round 3 is withdrawn" in preview["changes"] and "Round 3 paired" in preview["lost"]
    assert facts(api, home.slug) == before

    stale, old_entry = home("GET", "/rounds/2")["games"][0], home.log()[1]
    update(home, hall, "?force=true")
    assert facts(api, home.slug) == facts(api, hall.slug)
    assert home.ids["In both"] == both["id"]
    home("GET", f"/players/{both['id']}/next", by=both["token"])
    home("GET", "/players", by=lost["token"], expect=401)
    home("POST", f"/log/{old_entry['id']}/undo", expect=404)
    home.result(stale, {"points": {"a": 0, "b": 9}, "revision": stale["revision"]}, expect=409)
    assert update(home, hall) == {"slug": home.slug, "changes": [], "lost": []}


def test_another_events_file_is_refused_even_by_force(hall):
    event, other = hall(), hall(name="Spring Cup")
    refusal = event("PUT", "/import?force=true", content=file_of(other), expect=409)
    assert refusal["code"] == "other_event" and "Spring Cup" in refusal["detail"]


def test_marks_made_here_would_be_lost_too(api, hall):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    other = copy_on(api, event)
    api("POST", f"/games/{game['id']}/battle/marks", {"key": "1", "marks": [{"turn": 2}]})
    assert "battle record" in update(event, other, expect=409)["detail"]
    update(other, event)
    assert api("GET", f"/games/{other.round()['games'][0]['id']}/battle")["turn"] == 2


def test_a_release_1_file_updates_its_event_and_leaves_the_door_codes(api):
    slug = api("POST", "/events/import", content=RELEASE_1.read_bytes())["slug"]
    codes = [each["door_code"] for each in api("GET", f"/events/{slug}/export")["players"]]
    assert api("PUT", f"/events/{slug}/import", content=RELEASE_1.read_bytes())["changes"] == []
    assert [each["door_code"] for each in api("GET", f"/events/{slug}/export")["players"]] == codes
    assert len(set(codes)) == len(codes)


def test_games_that_two_copies_share_count_once_and_with_their_correction(api, hall):
    def wins():
        return {side["id"]: side["wins"] for side in api("GET", "/stats")["sides"]}

    event = hall(lists=True, rounds=2, final=False)
    play(event)
    other = copy_on(api, event)
    play(other)
    game = event.round()["games"][0]
    event.result(game, {"points": {"a": 0, "b": 9}, "revision": game["revision"]})
    assert api("GET", "/stats")["games"] == 4
    assert api("GET", f"/stats?event={event.slug}")["games"] == 2
    assert wins() == {"axis": 3, "allied": 1}
    assert [row["games"] for row in api("GET", "/ratings")["rows"]] == [2] * 4

    slugs = [event.slug, other.slug, copy_on(api, other).slug]
    api("POST", "/seasons", {"name": "All", "events": slugs})
    api("POST", "/seasons", {"name": "One", "events": [other.slug]})
    tables = [api("GET", f"/seasons/{name}/standings")["rows"] for name in ("all", "one")]
    assert [row["points"] for row in tables[0]] == [row["points"] for row in tables[1]] != []
    event("PATCH", "", {"listed": False})
    assert wins() == {"axis": 4, "allied": 0}


def test_an_away_copy_takes_no_change_but_can_be_exported(api, hall):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    assert event("PUT", "/away", {"away": True})["away"]
    marks = {"key": "1", "marks": [{"turn": 1}]}
    for refusal in (
        event.score(game, 1, 0, expect=409),
        event.player("A", "drop", by=event.tokens["A"], expect=409),
        event("PATCH", "", {"fee": "£5"}, expect=409),
        event("POST", "/claim", {"name": "A", "door_code": code_of(event, "A")}, expect=409),
        api("POST", f"/games/{game['id']}/battle/marks", marks, expect=409),
    ):
        assert refusal["code"] == "event_away"
    other = copy_on(api, event)
    other.finish()
    update(event, other, "?away=true")
    assert event("GET", "")["away"] and not other("GET", "")["away"]


@pytest.mark.both_databases
def test_guessing_is_limited_by_name_and_a_replaced_link_takes_its_code_along(api, hall):
    event = hall("AB")
    other, old = copy_on(api, event), code_of(event, "B")

    def claim(name, code, status):
        return event("POST", "/claim", {"name": name, "door_code": code}, by=None, expect=status)

    for _ in range(10):
        claim("A", old, 403)
    claim("A", code_of(event, "A"), 429)
    claim("Nobody", old, 403)
    assert claim("B", old, 200)["id"] == event.ids["B"]
    event.player("B", "link")
    update(event, other, "?force=true")
    claim("B", old, 403)
    claim("B", code_of(event, "B"), 200)


def test_a_link_replaced_at_home_meanwhile_shows_the_code_that_the_hall_knows(api, hall):
    event = hall("AB")
    event("PUT", "/away", {"away": True})
    other = copy_on(api, event)
    event.player("B", "link")
    claimed = other("POST", "/claim", {"name": "B", "door_code": code_of(event, "B")}, by=None)
    other("POST", f"/players/{claimed['id']}/link")
    replaced = code_of(other, "B")
    update(event, other)
    assert code_of(event, "B") == replaced


def test_through_the_pages_with_a_preview_that_goes_stale(
    api, hall, open_page, tmp_path, accessible
):
    event = hall(["Ann", "Bob"], check_in=True)
    at_home = open_page(f"/p/{event.tokens['Bob']}", phone=True)
    judge = open_page("/console/events/open/files", signed_in=True)
    judge.get_by_role("button", name="Mark this copy as away").click()
    expect(at_home.get_by_text("has moved to the hall")).to_be_visible()
    other = copy_on(api, event)

    phone = open_page(f"/e/{other.slug}", phone=True)
    phone.get_by_role("link", name="Get your page").click()
    accessible(phone)
    phone.get_by_label("Your name").select_option("Bob")
    for code in ("AAAAAA", at_home.locator(".door-code").inner_text()):
        phone.get_by_label("Door code").fill(code)
        phone.get_by_role("button", name="Check in").click()
        expect(
            phone.get_by_text(re.compile("not the door code|You are checked in")).first
        ).to_be_visible()
    expect(phone).to_have_url(re.compile("/p/t"))

    (file := tmp_path / "open.json").write_text(file_of(other))
    api("DELETE", f"/events/{other.slug}")
    judge.get_by_role("link", name="Import its file").click()
    judge.get_by_label("Event file").set_input_files(file)
    judge.get_by_role("button", name="Import").click()
    expect(judge.get_by_text("1 entry checked in: Bob")).to_be_visible()
    accessible(judge)
    event("PUT", "/away", {"away": False})
    event.register("Late")
    judge.get_by_role("button", name="Update this event").click()
    expect(judge.get_by_text("Late registered")).to_be_visible()
    judge.get_by_role("button", name="Update it, and lose those").click()
    expect(judge.get_by_text("Open is updated")).to_be_visible()
    assert list(ids_in(event)) == ["Ann", "Bob"]


def test_an_earlier_file_of_the_same_copy_is_said_to_be_older(hall, signed_in):
    event = hall("AB")
    earlier = {"file": ("open.json", file_of(event))}
    assert "older" not in signed_in.submit("/console/import", files=earlier).text
    event.play()
    assert "This file is older" in signed_in.submit("/console/import", files=earlier).text
