"""The product stays small to look at, and its old addresses go on working."""

import re

import pytest

from app.aids.calculators import CALCULATORS
from app.paths import STATIC
from app.render.map.palette import ALLIED, AXIS


def tabs(page, label):
    [links] = re.findall(rf'<nav class="tabs" aria-label="{label}">(.*?)</nav>', page, re.DOTALL)
    return re.findall(r'href="([^"]*)"( aria-current)?', links)


def test_the_console_has_seven_tabs_and_prints_and_files_are_one(hall, signed_in):
    console = f"/console/events/{hall().slug}"
    for address in ("print", "files"):
        page = signed_in.get(f"{console}/{address}").text
        assert "Print the poster" in page and "Export the event" in page
        shown = tabs(page, "Console")
        assert len(shown) == 7 and [href for href, on in shown if on] == [f"{console}/print"]


def test_standings_and_results_are_one_page(hall, visitor):
    hall(rounds=1, final=False).play()
    for address in ("standings", "results"):
        page = visitor.get(f"/e/open/{address}").text
        assert all(part in page for part in ("podium", "Wooden spoon", "Final standings"))
        assert [href for href, on in tabs(page, "Event") if on] == ["/e/open/standings"]


def test_the_front_page_offers_all_three_in_one_screen(api, hall, open_page):
    hall(name="Long league", league=True).pair()
    hall(name="Club night")
    api("POST", "/seasons", {"name": "Year", "events": []})
    page = open_page("/", phone=True, viewport={"width": 360, "height": 700})
    offers = page.locator(".offer a").all()
    assert [each.get_attribute("href") for each in offers] == [
        "/play",
        "/e/club-night",
        "/seasons/year",
    ]
    assert all(each.bounding_box()["y"] + each.bounding_box()["height"] < 700 for each in offers)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_calculator_with_nothing_to_calculate_is_its_rule_until_an_address_asks(visitor):
    index = visitor.get("/aids").text
    for slug, calculator in CALCULATORS.items():
        works = not calculator.restates_its_rule
        assert (f'href="/aids/{slug}"' in index) == works
        assert ("Working" in visitor.get(f"/aids/{slug}").text) == works
    assert "Phase of turn 5" in visitor.get("/aids/smoke?asked=1&turn=4").text


def test_pages_give_the_sides_the_colours_of_maps_and_prints():
    base, room = (
        (STATIC / name).read_text(encoding="utf-8") for name in ("kit/base.css", "room.css")
    )
    for livery in (AXIS, ALLIED):
        assert f"--{livery.side.lower()}: {livery.colour};" in base
        assert f"fill: {livery.colour};" in room


def test_dropping_the_absent_names_them_first(hall, signed_in):
    event = hall("ABC", check_in=True)
    event.player("B", "check-in")
    assert "This drops A, C. " in signed_in.get(f"/console/events/{event.slug}/players").text


@pytest.mark.parametrize(("day", "warned"), [("2020-01-31", True), ("2099-01-31", False)])
def test_a_draft_says_that_its_last_day_has_passed(hall, signed_in, day, warned):
    event = hall(league=True)
    event.pair(draft=True, last_day=day)
    page = signed_in.get(f"/console/events/{event.slug}/rounds/1").text
    assert ("every game would be overdue" in page) == warned


def test_a_player_sees_the_totals_that_he_sent(hall, visitor):
    event = hall("AB")
    [game] = event.pair()["games"]
    event.score(game, 8, 2, by=event.token(game, "b"))
    sent = f"You sent {event.name(game['a'])} 8 – 2 {event.name(game['b'])}."
    assert sent in visitor.get(f"/p/{event.token(game, 'b')}").text


def test_a_message_that_names_many_players_fits_in_a_cookie(hall, signed_in):
    event = hall([f"{'Ж' * 70} {number}" for number in range(45)], check_in=True)
    page = f"/console/events/{event.slug}/players"
    shown = signed_in.submit(page, f"{page}/drop-absent")
    assert len(shown.history[0].headers["set-cookie"]) < 3000
    assert "Dropped: ЖЖЖ" in shown.text
