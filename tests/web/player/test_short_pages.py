"""A player's pages on a phone: the game's header, choosing sides, and registration in steps."""

import re

import pytest
from playwright.sync_api import expect

from app.rules.army import Selection, build_battalion
from app.rules.terms import SIDES
from app.services.packs.packs import read_pack
from app.web.lists import encode_selection
from tests.fixtures.browser import PHONE
from tests.journeys.reader import Reader
from tests.journeys.steps import next_step, press, unfold

LONG_NAMES = [f"Sample {letter} Featherstonehaugh-Cholmondeley the Younger" for letter in "ABCD"]


def largest_lists(db):
    _, pack = read_pack(db, "starter-1944", None)
    built = [build_battalion(pack, Selection(battalion=base.id)) for base in pack.battalions]
    by_size = sorted(built, key=lambda each: each.stands)
    return {each.side: {"battalion": each.base_id} for each in by_size}


def unfolded(page):
    return [side for side in SIDES if page.locator(f"#{side}-battalion").is_visible()]


@pytest.mark.browser
def test_the_games_header_comes_with_the_round_and_goes_with_the_result(
    hall, open_page, accessible
):
    event = hall(LONG_NAMES, lists=True)
    home = f"/p/{event.tokens[LONG_NAMES[0]]}"
    phone = open_page(home, phone=True, viewport={"width": 360, "height": 740})
    site, game = (phone.get_by_role("navigation", name=name) for name in ("Main", "Your game"))
    expect(site).to_be_visible()

    event.pair()
    expect(game).to_be_visible()
    expect(site).to_have_count(0)
    expect(phone.locator(".live")).to_have_text("Live")
    assert 50 <= phone.locator("main").bounding_box()["y"] <= 90
    unfold(phone, "More")
    expect(game.get_by_role("link", name="Standings")).to_be_in_viewport(ratio=1)
    accessible(phone)
    phone.get_by_role("heading", level=1).click()
    expect(game.get_by_role("link", name="Standings")).to_be_hidden()

    event.finish()
    expect(site).to_be_visible()
    expect(game).to_have_count(0)


def test_the_games_header_leads_everywhere_from_each_page_of_the_game(hall, visitor):
    event = hall("AB", lists=True)
    [game] = event.pair()["games"]
    event.sides(game)
    home, along = f"/p/{event.tokens['A']}", f"?event=open&game={game['id']}"
    ways = {
        "Now": home,
        "Rules": f"/rules{along}",
        "Calculators": f"/aids{along}",
        "Call a judge": f"{home}/call",
        "Standings": f"{home}/standings",
        "Your entry": f"{home}/entry",
        "Adjutant’s front page": "testserver/",
    }
    for label, address in ways.items():
        assert Reader(visitor, f"{home}/call").press(label).address.endswith(address)
    for page in ("", "/entry", f"/games/{game['id']}/result", f"/games/{game['id']}/setup"):
        text = visitor.get(home + page).text
        assert 'aria-label="Your game"' in text and "masthead" not in text


def test_rule_numbers_wait_behind_why_only_on_his_pages_during_the_game(hall, visitor):
    event = hall("AB", lists=True)
    [game] = event.pair()["games"]
    home = f"/p/{event.tokens['A']}"
    assert re.search(r'href="/rules\?event=open#S2"[^>]*>why</a>', visitor.get(home).text)
    event.sides(game)
    during = visitor.get(home).text
    assert 'aria-label="Why: rule X1"' in during and 'class="rule"' not in during
    assert ">X1</a>" in visitor.get(f"/games/{game['id']}").text
    event.finish()
    assert 'class="why"' not in visitor.get(home).text


@pytest.mark.browser
def test_choosing_sides_in_a_late_round_fits_two_screens(db, hall, phone):
    event = hall("", pack="starter-1944", rounds=3)
    lists = largest_lists(db)
    for name in LONG_NAMES:
        event.register(name, **lists)
    event.play()
    event.play()
    event.pair()
    phone.goto(f"/p/{event.tokens[LONG_NAMES[0]]}")
    next_step(phone, "Agree on sides")
    assert (
        phone.evaluate("document.documentElement.scrollHeight") <= 2 * PHONE["viewport"]["height"]
    )
    expect(phone.locator(".prospect > p")).to_contain_text(["with Aggression"] * 2)
    unfold(phone, "You:")
    expect(phone.locator(".roster:visible")).to_have_count(1)


@pytest.mark.browser
def test_registration_opens_one_battalion_at_a_time_with_no_tap_between(hall, phone):
    event = hall("A", pack="starter-1944")
    phone.goto("/e/open/register")
    name = phone.get_by_label("Name", exact=True)
    expect(name).to_be_in_viewport()
    assert unfolded(phone) == []
    name.fill("A")
    assert unfolded(phone) == ["axis"]
    phone.locator("#axis-battalion").select_option("de-grenadier")
    phone.get_by_role("radiogroup", name="Minefields").get_by_label("1").check()
    expect(phone.locator("#axis-tally")).to_contain_text("1 of 6 spent")
    allied = phone.locator("#allied-battalion")
    allied.scroll_into_view_if_needed()
    allied.select_option("us-rifle")
    expect(phone.locator("#allied-options")).to_be_visible()
    assert unfolded(phone) == ["allied"]
    expect(allied).to_be_in_viewport()
    expect(phone.locator("#axis-step > summary")).to_contain_text("Grenadier Battalion Legal")

    unfold(phone, "Axis battalion")
    assert unfolded(phone) == ["axis"]
    unfold(phone, "Allied battalion")
    allied.select_option("~custom")

    phone.reload()
    expect(phone.locator("#axis-tally")).to_contain_text("1 of 6 spent")
    expect(allied).to_be_visible()
    assert unfolded(phone) == ["allied"]
    allied.select_option("us-rifle")
    expect(phone.locator("#allied-options")).to_be_visible()
    phone.get_by_role("button", name="Register").click()
    expect(phone.locator("[data-refusal]")).to_contain_text("already entered")
    name.fill("B")
    press(phone, "Register")
    entry = event("GET", f"/players/{event('GET', '/players')['players'][-1]['id']}")
    assert (entry["name"], len(entry["axis"]["selection"]["upgrades"])) == ("B", 1)
    assert entry["allied"]["selection"]["battalion"] == "us-rifle"


@pytest.mark.browser
def test_without_scripts_a_carried_list_is_folded_and_the_other_opens_by_hand(hall, open_page):
    hall("", lists=True)
    code = encode_selection(Selection(battalion="de-tank"))
    phone = open_page(f"/e/open/register?axis={code}", phone=True, script=False)
    expect(phone.locator("#axis-step > summary")).to_contain_text("Legal")
    assert unfolded(phone) == []
    phone.get_by_label("Name", exact=True).fill("A")
    unfold(phone, "Allied battalion")
    phone.locator("#allied-battalion").select_option("us-rifle")
    press(phone, "Update options and totals")
    assert unfolded(phone) == ["allied"]
    press(phone, "Register")
    next_step(phone, "ready for round 1")


def test_a_refused_battalion_comes_back_open(hall, visitor):
    hall("", lists=True)
    typed = {"name": "A", "axis.battalion": "de-tank", "allied.battalion": "~custom"}
    text = visitor.submit("/e/open/register", **typed).text
    assert 'class="builder card allied" open' in text and 'class="builder card axis">' in text


@pytest.mark.browser
def test_a_league_game_with_no_battle_screen_leaves_no_gap_for_a_table(hall, open_page):
    event = hall("AB", league=True, game="combat-hq")
    paired = event.pair()["games"][0]
    page = open_page(f"/p/{event.token(paired, 'a')}/games/{paired['id']}", phone=True)
    head = page.locator(".at-table")
    assert head.locator("> .eyebrow").bounding_box()["x"] == head.bounding_box()["x"]
