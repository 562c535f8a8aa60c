"""A device remembers its entries."""

import pytest
from playwright.sync_api import expect

from app.rules.army import Selection
from app.web.kit import cookies
from app.web.lists import encode_selection
from tests.journeys.reader import Reader
from tests.journeys.steps import press, unfold

ALLIED = encode_selection(Selection(battalion="us-rifle", upgrades=[{"id": "us-engineers"}]))
ROSTER = f"/lists/roster?pack=example&allied={ALLIED}"


def register(reader, event, name):
    return reader.open(f"/e/{event.slug}/register").press("Register", name=name).address


def remembered(visitor):
    return visitor.cookies.get(cookies.PLAYER, "").split(".")


def test_c9_each_events_pages_lead_to_its_own_entry(hall, visitor):
    spring, autumn, winter = (hall("", name=name) for name in ("Spring", "Autumn", "Winter"))
    player = Reader(visitor)
    homes = {event.slug: register(player, event, "Ann") for event in (spring, autumn)}
    for slug, home in homes.items():
        for address in (f"/e/{slug}", f"/e/{slug}/standings", f"/rules?event={slug}"):
            assert player.open(address).press("Your page").address == home
        for address in (f"/e/{slug}", f"/e/{slug}/register"):
            assert "You are registered as Ann" in player.open(address).text
            assert home.rpartition("/")[2] not in player.response.text
            assert player.press("Open this entry").address == home

    assert player.open("/").press("Your page").press("Open Ann, Spring").address == homes["spring"]
    assert "You are registered" not in player.open(f"/e/{winter.slug}").text
    assert "no entry in that event" in player.press("Your page").text


def test_c9_two_players_share_a_phone_until_one_is_forgotten(hall, visitor):
    event, phone = hall(""), Reader(visitor)
    ann, bo = (register(phone, event, name) for name in ("Ann", "Bo"))
    assert phone.press("Your entries").press("Open Ann, Open").address == ann
    assert phone.open("/e/open").press("Your page").press("Open Bo, Open").address == bo
    phone.press("Your entries").confirm("Forget it on this device")
    assert phone.press("Your page").address == ann


def test_c9_the_cookie_of_release_1_is_read_and_added_to(hall, visitor):
    tokens = hall("AB").tokens
    visitor.cookies.set(cookies.PLAYER, tokens["A"], domain="testserver.local")
    assert visitor.get("/p").url.path == f"/p/{tokens['A']}"
    visitor.get(f"/p/{tokens['B']}")
    assert remembered(visitor) == [tokens["B"], tokens["A"]]


def test_c9_dead_links_are_dropped(hall, visitor):
    event = hall("AB")
    for token in event.tokens.values():
        visitor.get(f"/p/{token}")
    event.player("B", "link")
    assert visitor.get("/p").url.path == f"/p/{event.tokens['A']}"
    assert remembered(visitor) == [event.tokens["A"]]
    event.player("A", "link")
    assert "ask a judge" in visitor.get("/p").text
    assert cookies.PLAYER not in visitor.cookies


def test_c9_the_link_unopened_for_longest_makes_room(hall, visitor, monkeypatch):
    monkeypatch.setattr(cookies, "LONGEST_LIST", 2)
    tokens = hall("ABC").tokens
    for name in "ABAC":
        visitor.get(f"/p/{tokens[name]}")
    assert remembered(visitor) == [tokens["C"], tokens["A"]]


@pytest.mark.parametrize("junk", ["", "...", "x.y", "%00", "t" * 3000])
def test_c9_a_damaged_cookie_or_query_is_no_entry(hall, visitor, junk):
    hall("A")
    visitor.cookies.set(cookies.PLAYER, junk, domain="testserver.local")
    assert visitor.get("/e/open").status_code == 200
    assert visitor.get("/p", params={"entry": junk, "event": junk}).status_code in (404, 422)


@pytest.mark.parametrize(
    ("address", "offer"),
    [
        (ROSTER, "Use for A at Open"),
        (f"/e/open/register?allied={ALLIED}", "Use these lists in it"),
    ],
    ids=["roster", "registration"],
)
def test_c10_a_new_list_goes_into_the_entry_and_the_other_side_stays(hall, visitor, address, offer):
    event = hall("A", lists=True)
    player = Reader(visitor, f"/p/{event.tokens['A']}")
    assert "Register for" not in player.open(address).text
    assert "Not saved yet" in player.press(offer).text
    player.press("Save entry")
    entry = event("GET", f"/players/{event.ids['A']}")
    assert entry["axis"]["selection"]["battalion"] == "de-tank"
    assert [each["id"] for each in entry["allied"]["selection"]["upgrades"]] == ["us-engineers"]


def test_c10_it_is_offered_for_as_long_as_the_player_can_change_his_lists(hall, visitor):
    event = hall("AB", lists=True, registration_closed=True)
    player = Reader(visitor, f"/p/{event.tokens['A']}")
    assert "Use for A" in player.open(ROSTER).text
    event.pair()
    assert "No event is taking lists" in player.open(ROSTER).text
    player.open(f"/p/{event.register('Late')['token']}")
    assert "Use for Late" in player.open(ROSTER).text


@pytest.mark.browser
def test_c10_a_list_changed_on_the_registration_page_goes_in_as_changed(hall, phone, accessible):
    event = hall("A", pack="starter-1944")
    carried = f"/e/open/register?axis={encode_selection(Selection(battalion='fi-tank'))}"
    phone.goto(f"/p/{event.tokens['A']}")
    phone.goto(carried)
    accessible(phone)
    unfold(phone, "Axis battalion")
    phone.locator("#axis-battalion").select_option("de-grenadier")
    press(phone, "Use these lists in it")
    expect(phone.locator("main")).to_contain_text("Not saved yet")
    press(phone, "Save entry")
    entry = event("GET", f"/players/{event.ids['A']}")
    assert entry["axis"]["selection"]["battalion"] == "de-grenadier"

    phone.goto(carried)
    phone.get_by_label("Name", exact=True).fill("Sample Baker")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Sample Baker")


def test_c10_back_after_saving_does_not_call_the_list_unsaved(hall, visitor):
    player = Reader(visitor, f"/p/{hall('A', lists=True).tokens['A']}/entry?allied={ALLIED}")
    address = player.address
    player.press("Save entry")
    assert "Not saved yet" not in player.open(address).text
