"""The battle screen, by touch."""

import random

import pytest
from playwright.sync_api import expect
from sqlmodel import select

from app.store.tables import Round
from tests.api.test_running_score import random_mark
from tests.fixtures.browser import LOOK_AWAY, STORED
from tests.journeys.steps import next_step, press

pytestmark = pytest.mark.browser


class Screen:
    def __init__(self, page):
        self.page = page

    def company(self, seat, company):
        return self.page.locator(f"[data-company={company}][data-seat={seat}]")

    def stand(self, seat, company, number):
        return self.company(seat, company).locator(f"[data-stand='{number}']")

    def lose(self, seat, company, *numbers):
        for number in numbers:
            self.stand(seat, company, number).tap()
            expect(self.stand(seat, company, number)).to_have_attribute("aria-pressed", "true")

    def choose(self, name, within=None):
        panel = self.page.get_by_role("dialog")
        group = panel.get_by_role("group", name=within) if within else panel
        group.get_by_role("button", name=name).first.tap()

    def reach(self, marker, player, words):
        self.page.locator(f"#briefing-plan [data-marker={marker}] circle").tap(force=True)
        self.choose(words, player)
        self.choose("Done")

    def scores(self, battle):
        for seat, bounds in battle["score"].items():
            words = "–".join(map(str, dict.fromkeys(bounds.values())))
            expect(self.page.locator(f"[data-score={seat}]")).to_have_text(words)

    def sent(self):
        self.page.wait_for_function(
            "() => !Object.keys(localStorage).some((key) => key.startsWith('outbox:'))"
        )


@pytest.fixture
def table(hall, open_page):
    def open_table(seats="ab", **settings):
        event = hall(["Sample Able", "Sample Baker"], lists=True, **settings)
        game = event.pair()["games"][0]
        screens = [Screen(open_page(f"/p/{event.token(game, s)}", phone=True)) for s in seats]
        game = event.sides(game)
        for screen in screens:
            screen.page.locator("#battle").wait_for()

        def read(seat=None):
            token = seat and event.token(game, seat)
            return event.api("GET", f"/games/{game['id']}/battle", by=token)

        return event, game, read, *screens

    return open_table


def test_two_phones_play_a_game_with_one_offline_for_part_of_it(table, accessible):
    event, game, read, one, two = table()
    names = {seat: event.name(game[seat]).removeprefix("Sample ") for seat in "ab"}
    two.page.get_by_role("button", name="Record it").tap()
    two.choose("Marker 2", "B Company")
    expect(one.page.get_by_text("It is recorded in secret")).to_be_visible()
    event("POST", "/rounds/1/clock", {"action": "start"})
    one.page.get_by_role("button", name="Next turn").tap()
    one.lose("b", "able", 1, 2)
    expect(two.company("b", "able")).to_contain_text(
        "One more breaks it", use_inner_text=True, ignore_case=True
    )
    expect(two.stand("b", "able", 2)).to_have_attribute("data-by", f"T1 {names['a']}")
    accessible(two.page)

    device = two.page.context
    device.set_offline(True)
    two.lose("b", "able", 3)
    two.lose("a", "first", 1, 2)
    two.reach("b1", names["b"], "Within 2″")
    expect(two.page.locator("[data-score=b]")).to_have_text("3–7")
    expect(two.page.locator("#outbox")).to_contain_text("4 unsent")
    two.page.evaluate(LOOK_AWAY)
    home = two.page.url
    two.page.close()

    one.page.get_by_role("button", name="Next turn").tap()
    one.lose("b", "able", 3)
    one.company("b", "baker").locator("[data-more]").tap()
    one.choose("Demoralized")
    one.choose("Smoke")
    accessible(one.page)
    one.choose("Done")
    one.reach("b1", names["a"], "Within 10″")

    device.set_offline(False)
    two = Screen(device.new_page())
    two.page.goto(home)
    expect(one.stand("a", "first", 2)).to_have_attribute("data-by", f"T1 {names['b']}")
    two.sent()
    assert read()["score"] == {"a": {"low": 2, "high": 2}, "b": {"low": 2, "high": 4}}
    for screen in (one, two):
        screen.scores(read())
        expect(screen.page.locator("[data-turn-shown]")).to_have_text("Turn 2")
    two.page.get_by_role("button", name="My secrets").tap()
    expect(two.page.locator("[data-known]")).to_contain_text("B Company is hidden under marker 2")
    two.scores(own := read("b"))
    two.page.evaluate(LOOK_AWAY)
    two.scores(read())
    assert "baker" not in two.page.evaluate(STORED)

    press(one.page, "Fill in the score sheet")
    press(one.page, "Send for confirmation")
    press(two.page, "Read the report")
    press(two.page, "Confirm this result")
    points = {"a": 2, "b": own["score"]["b"]["low"]}
    assert event.round()["games"][0]["points"] == points
    for seat, screen in zip("ab", (one, two), strict=True):
        next_step(screen.page, f"with {points[seat]} points")
        expect(screen.page.locator("#battle")).to_have_count(0)


@pytest.mark.parametrize("chosen", [{"marker_scoring": "any"}, {"setup": "tabletop"}], ids=str)
def test_the_screens_own_score_is_the_servers(table, chosen):
    event, game, read, screen = table("a", **chosen)
    rng, path = random.Random(1), f"/games/{game['id']}/battle/marks"
    if "setup" in chosen:
        screen.page.locator("[data-objective=a2]").tap()
        screen.choose("It is the exit marker")
        screen.sent()
        assert read()["sheet"]["markers"][1]["off_table"]
    markers = [marker["id"] for marker in read()["sheet"]["markers"] if not marker["off_table"]]
    for turn in range(1, 13):
        marks = [random_mark(rng, game["companies"], markers) for _ in range(4)]
        event.api("POST", path, {"key": str(turn), "marks": [*marks, {"turn": turn}]})
        expect(screen.page.locator("[data-turn-shown]")).to_have_text(f"Turn {turn}")
        screen.scores(read())
    if "setup" not in chosen:
        screen.page.get_by_role("button", name="My secrets").tap()
        screen.scores(read("a"))


def test_a_double_tap_a_calculator_and_a_sheet_that_has_gone_stale(table):
    event, game, read, screen = table("b")
    page = screen.page
    screen.stand("b", "able", 1).dblclick()
    page.get_by_role("button", name="Next turn").dblclick()
    screen.sent()
    assert (read()["turn"], read()["companies"]["b"][1]["lost"]) == (1, [1])

    screen.company("a", "first").locator("[data-more]").tap()
    page.get_by_role("link", name="Hit counters").tap()
    page.get_by_text("Veteran troops take").wait_for()
    page.go_back()

    event("PATCH", "", {"round_minutes": 1})
    with event.api.client.app.state.db.write() as session:
        session.exec(select(Round)).one().clock_seconds = 60
    event("POST", "/rounds/1/clock", {"action": "start"})
    press(page, "Check the sheet")
    late = {"seat": "a", "company": "hq", "demoralized": True}
    event.api("POST", f"/games/{game['id']}/battle/marks", {"key": "late", "marks": [late]})
    page.get_by_role("button", name="Send for confirmation").tap()
    page.get_by_text("the battle record has changed since you looked").wait_for()
    expect(page.locator(".recorded-sheet")).to_contain_text("Demoralized")
    press(page, "Send for confirmation")
    assert event.api("GET", f"/games/{game['id']}")["result"]["sheet"]["companies"]["a"][0][
        "demoralized"
    ]


def test_back_closes_a_panel_and_a_closed_one_costs_no_back(table):
    event, game, _, screen = table("a")
    page, panel = screen.page, screen.page.get_by_role("dialog")
    more = screen.company("a", "first").locator("[data-more]")
    page.goto("/rules")
    page.goto(f"/p/{event.token(game, 'a')}")
    event("POST", "/rounds/1/clock", {"action": "start"})
    expect(page.locator(".battle-clock")).to_contain_text("Time left")
    more.press("Enter")
    event("POST", "/rounds/1/clock", {"action": "pause"})
    expect(page.locator(".battle-clock")).to_contain_text("Paused")
    expect(panel).to_be_visible()
    page.context.set_offline(True)
    page.go_back()
    expect(panel).to_be_hidden()
    screen.lose("a", "first", 1)
    page.context.set_offline(False)

    more.press("Enter")
    # The second panel opens before the first one's entry has left the history.
    more.evaluate(
        """(more) => new Promise((resolve) => {
          addEventListener("popstate", () => resolve());
          document.querySelector("[data-panel=company] [data-done]").click();
          more.click();
        })"""
    )
    expect(panel).to_be_visible()
    assert page.evaluate("history.state")
    screen.choose("Done")
    page.wait_for_function("() => !history.state")
    page.go_back()
    assert page.url.endswith("/rules")


def test_a_judge_marks_and_new_sides_bring_new_forces(table, open_page):
    event, game, _, screen = table("a")
    judge = Screen(
        open_page(f"/console/events/{event.slug}/games/{game['id']}", signed_in=True, phone=True)
    )
    press(judge.page, "Battle record")
    judge.lose("a", "hq", 1)
    expect(screen.stand("a", "hq", 1)).to_have_attribute("data-by", "T1 Judge")
    event.sides(game, "b")
    for each in (screen, judge):
        expect(each.company("a", "able")).to_be_visible()
        expect(each.stand("a", "hq", 1)).to_have_attribute("aria-pressed", "false")
    screen.lose("a", "able", 2)
    expect(judge.stand("a", "able", 2)).to_have_attribute("aria-pressed", "true")


def test_marks_that_waited_through_a_change_of_sides_are_refused(table):
    event, game, read, screen = table("a")
    screen.page.context.set_offline(True)
    screen.lose("a", "hq", 1)
    event.sides(game, "b")
    screen.page.context.set_offline(False)
    expect(screen.page.locator("#outbox")).to_contain_text("who plays which side has changed")
    assert read()["made"] == []


def test_a_double_tap_marks_nothing_that_a_panel_brings_or_uncovers(table):
    _, _, read, screen = table("a")
    page = screen.page
    screen.company("a", "first").locator("[data-more]").tap()
    done = page.get_by_role("button", name="Done").bounding_box()
    x, y = done["x"] + 30, done["y"] + done["height"] / 2
    stand = screen.stand("b", "able", 1)
    stand.evaluate(
        """(stand, [x, y]) => Object.assign(stand.style, {position: "fixed", left: `${x - 20}px`,
            top: `${y - 20}px`, zIndex: 1})""",
        [x, y],
    )
    page.mouse.dblclick(x, y, delay=20)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(stand).to_have_attribute("aria-pressed", "false")
    page.wait_for_timeout(350)
    page.mouse.click(x, y)
    screen.sent()
    assert read()["companies"]["b"][1]["lost"] == [1]


def test_a_mark_made_after_the_report_is_shown_before_it_is_confirmed(table):
    event, game, read, screen = table("b")
    screen.page.get_by_role("button", name="Next turn").tap()
    screen.sent()
    event.result(game, {"sheet": read()["sheet"]}, by=event.token(game, "a"))
    screen.lose("a", "first", 1)
    screen.sent()
    press(screen.page, "Check the result")
    expect(screen.page.locator(".notice.warn", has_text="differs from your")).to_contain_text(
        "in the record"
    )
