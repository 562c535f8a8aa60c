import io
import re
from datetime import timedelta
from zipfile import ZipFile

from playwright.sync_api import expect

from app.client import EventClient
from app.services.core import state
from app.store.tables import utc_now
from tests.around.test_before import NASTY, picture


def site_of(event):
    headers = {"Authorization": f"Bearer {event.api.token}"}
    answer = event.api.client.get(f"/api/v1/events/{event.slug}/site.zip", headers=headers)
    return ZipFile(io.BytesIO(answer.content))


def test_an_announcement_reaches_the_projector_and_a_scrolled_phone(hall, open_page, accessible):
    event = hall("AB", lists=True)
    event.sides(event.pair()["games"][0])
    projector, phone = (
        open_page("/e/open/display"),
        open_page(f"/p/{event.tokens['A']}", phone=True),
    )
    form = open_page(f"/p/{event.tokens['B']}/call", phone=True)
    form.get_by_role("textbox").fill("Half typed")
    rules = open_page("/rules?event=open", phone=True)
    phone.evaluate("scrollTo(0, 900)")
    judge = open_page("/console/events/open", signed_in=True)
    judge.get_by_text("Tell the room").click()
    judge.get_by_label("Announcement").fill(f"Lunch {NASTY}")
    judge.get_by_label("Countdown in minutes").fill("45")
    judge.get_by_role("button", name="Announce").click()
    for page in (projector, phone, form, rules):
        expect(page.locator(".announcement")).to_contain_text(f"Lunch {NASTY}")
        expect(page.locator(".announcement round-clock")).to_contain_text("0:44:")
        expect(page.locator(".announcement")).to_be_in_viewport()
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(form.get_by_role("textbox")).to_have_value("Half typed")
    accessible(phone)
    phone.get_by_role("button", name="OK", exact=True).click()
    expect(phone.locator(".announcement")).not_to_be_in_viewport()
    judge.get_by_role("button", name="Take it down").click()
    expect(projector.locator(".announcement")).to_have_count(0)


def test_an_announcement_shows_for_its_time(hall, monkeypatch):
    event = hall()
    event("POST", "/announcements", {"text": "Bring dice"})
    event.pair()
    for told in ({"text": "Lunch", "minutes": 45}, {"text": "A car"}, {"text": "Quiet, please"}):
        event("POST", "/announcements", told)
    for minutes, shown in (
        (0, ["Quiet, please", "Lunch"]),
        (31, ["Lunch", "Bring dice"]),
        (48, ["Bring dice"]),
    ):
        monkeypatch.setattr(state, "utc_now", lambda m=minutes: utc_now() + timedelta(minutes=m))
        told = event("GET", "/announcements", by=None)["announcements"]
        assert [each["text"] for each in told if each["showing"]] == shown


def test_the_site_opens_from_a_folder_and_every_link_works(hall, chromium, tmp_path):
    event = hall(["A", "B", NASTY], lists=True, rounds=1, name=NASTY)
    event("PUT", "/logo", content=picture())
    for _ in range(2):
        event.sides(event.pair()["games"][0])
        event.finish()
    site = site_of(event)
    site.extractall(tmp_path)
    pages = {name: site.read(name).decode() for name in site.namelist() if name.endswith(".html")}
    links = {x for page in pages.values() for x in re.findall(r'(?:href|src)="([^"#]+)', page)}
    assert set(pages) <= links <= set(site.namelist())
    assert not any("<script" in page for page in pages.values())
    with chromium.new_context(offline=True, viewport={"width": 390, "height": 800}) as context:
        page, failed = context.new_page(), []
        page.on("requestfailed", lambda request: failed.append(request.url))
        page.goto((tmp_path / "index.html").as_uri())
        expect(page.get_by_role("heading", level=1)).to_have_text(NASTY)
        expect(page.locator("#prizes")).to_contain_text("Best Axis")
        page.get_by_role("link", name="the final").click()
        expect(page.locator(".report-field figure svg")).to_be_visible()
        expect(page.locator(".roster")).to_have_count(2)
        assert failed == []


def test_the_site_holds_nothing_that_only_a_judge_may_see(hall):
    event = hall("", lists=True)
    for name in "ABCD":
        event.register(name, contact="hush@example.org", answers={"Diet": "hush"})
    event.pair(draft=True)
    site = site_of(event)
    text = b"".join(site.read(name) for name in site.namelist() if name.endswith(".html")).decode()
    own = event("GET", f"/players/{event.ids['A']}")
    for secret in ("hush", own["private"]["door_code"], own["axis"]["battalion"]["name"], "game-1"):
        assert secret not in text


def test_a_displays_round_is_small_named_and_tagged(hall):
    event = hall("ABCDE", lists=True)
    path, get = "/api/v1/events/open/rounds/1/pairings", event.api.client.get
    event.pair(draft=True)
    event("GET", "/rounds/1/pairings", expect=404)
    game = event.sides(event("POST", "/rounds/1/publish")["games"][0])
    first = get(path)
    seated = {"id": game["a"], "name": event.name(game["a"]), "club": None, "side": "axis"}
    assert first.json()["games"][0]["a"] == seated | {"points": None}
    assert len(first.content) < len(get(path.removesuffix("/pairings")).content) / 8
    known = {"If-None-Match": first.headers["ETag"]}
    event("POST", "/rulings", {"title": "Dice", "text": "Flat."})
    assert get(path, headers=known).status_code == 304
    event.score(game, 6, 2)
    assert get(path, headers=known).json()["games"][0]["winner"] == "a"


def test_the_client_makes_the_new_reads(api, hall, site):
    event = hall("AB", lists=True, pairing="round-robin", final=False, venue="Drill Hall")
    game = event.sides(event.pair()["games"][0])
    event.finish()
    event("POST", "/announcements", {"text": "Lunch"})
    api("POST", "/seasons", {"name": "Year", "events": ["open"]})
    with EventClient(f"{site.url}/e/open") as client:
        winner = client.pairings(1).games[0].a
        assert (client.event().venue, winner.points) == ("Drill Hall", 6)
        assert client.fixtures()[0].games[0].game_id == game["id"]
        assert [each.text for each in client.announcements()] == ["Lunch"]
        assert client.awards()[0].player_id == winner.id
        assert client.battle(game["id"]).companies["a"][0].effective
        assert client.season("year")[0].name == client.ratings()[0].name == winner.name
        assert client.person(client.players()[0].person).games == 1
