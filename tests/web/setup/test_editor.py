"""Both set-up procedures, played to the end in Chromium by touch."""

import json
import re

import pytest
from playwright.sync_api import expect

from app.rules.table import Layout, check_layout
from tests.fixtures.browser import LOOK_AWAY, STORED

pytestmark = pytest.mark.browser

TO_SCREEN = """([x, y]) => {
  const table = document.querySelector("#board [data-table]");
  table.closest("svg").scrollIntoView({block: "nearest"});
  const point = new DOMPoint(x, y).matrixTransform(table.getScreenCTM());
  return {x: point.x, y: point.y};
}"""
CHOSEN = "[...document.querySelectorAll('dialog select')].map((each) => each.value).join('')"


class Editor:
    def __init__(self, page):
        self.page = page
        self.touch = page.context.new_cdp_session(page)

    def press(self, name):
        """Taps a button, and waits for the server if that makes a move."""
        button = self.page.get_by_role("button", name=name, exact=True)
        with self.page.expect_response("**/moves") as answer:
            button.tap()
        assert answer.value.ok, answer.value.text()
        expect(self.page.locator("#editor")).not_to_have_attribute("aria-busy", "true")

    def choose(self, kind):
        self.page.get_by_role("button", name=kind, exact=True).tap()

    def tap(self, *point):
        self.page.touchscreen.tap(**self.page.evaluate(TO_SCREEN, point))

    def send(self, kind, *points):
        touches = [self.page.evaluate(TO_SCREEN, point) for point in points]
        self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def drag(self, start, end, *, saying=None):
        self.send("touchStart", start)
        self.send("touchMove", end)
        if saying:
            self.says(saying)
        self.send("touchEnd")

    def says(self, words):
        expect(self.page.locator("#verdict")).to_contain_text(words, timeout=15_000)

    def at(self, step):
        expect(self.page.locator("#step")).to_have_text(step, timeout=15_000)

    def place(self, name, *point):
        self.tap(*point)
        self.press(f"Place {name}")


def test_attack_and_defence_on_two_phones(hall, open_page, accessible):
    event = hall("AB", lists=True, setup="players")
    game = event.sides(event.pair()["games"][0])
    attacker, defender = (
        Editor(open_page(f"/p/{event.token(game, seat)}/games/{game['id']}/setup", phone=True))
        for seat in "ab"
    )
    expect(attacker.page.locator("#turn")).to_contain_text("Waiting for")
    defender.drag((71, 19), (55, 19), saying="T2")
    defender.drag((55, 19), (71, 20), saying="Legal here")
    defender.press("Place road")
    attacker.at("Second road")
    attacker.press("Place road")

    defender.at("Defender's terrain")
    defender.choose("Buildings")
    defender.tap(12, 20)
    defender.drag((12, 20), (12, 40), saying="T9")
    accessible(defender.page)
    defender.place("buildings", 12, 12)
    defender.choose("Hill")
    defender.place("hill", 60, 8)
    defender.press("Undo")
    defender.page.reload()
    expect(defender.page.locator("[data-piece]")).to_have_count(3)
    defender.press("Finish my step for me")

    attacker.at("Attacker's changes")
    attacker.page.get_by_text("Move or remove").tap()
    attacker.choose("Buildings at 12, 12")
    attacker.press("Remove")
    attacker.press("End my step")

    defender.at("Choice of edge")
    defender.press("Take the north edge")
    for id_, point in {"B1": (10, 40), "B2": (60, 40), "B3": (30, 10)}.items():
        defender.place(f"marker {id_}", *point)
    defender.drag((30, 10), (30, 2), saying="M5")
    defender.drag((30, 2), (30, 14))
    defender.press("Move marker B3")
    defender.choose("My marker values")
    defender.page.get_by_role("combobox", name="B2").select_option("3")
    defender.press("Save values")
    defender.press("End my step")

    attacker.at("Attacker's markers")
    attacker.press("Off the table")
    attacker.press("Finish my step for me")
    defender.at("Ready to play")
    layout = Layout.model_validate(event.api("GET", f"/games/{game['id']}?reveal=true")["layout"])
    markers = {marker.id: marker for marker in layout.markers}
    assert check_layout(layout) == [] and layout.edits[0].op == "remove"
    assert markers["a1"].at is None and markers["b2"].value == 3
    assert markers["b3"].at == pytest.approx((30, 14), abs=0.5)


def test_a_meeting_engagement_on_one_phone_with_no_event(open_page, accessible):
    page = open_page("/tables/editor?aggression.a=1&aggression.b=1", phone=True, dark=True)
    editor = Editor(page)
    editor.press("Place road")
    editor.press("Place road")
    for kind, point in [("Hill", (12, 9)), ("Forest", (60, 9)), ("Light woods", (12, 38))]:
        editor.choose(kind)
        editor.place(kind.lower(), *point)
    page.reload()
    editor.says("north-east sector needs")

    editor.choose("Hill")
    page.get_by_text("Type coordinates").tap()
    page.get_by_label("Centre x").fill("58")
    page.get_by_label("Centre y").fill("36.5")
    page.keyboard.press("Enter")
    editor.press("Pass")
    editor.choose("Stream")
    editor.press("Place stream")
    editor.press("Take the south edge")
    for _ in range(6):
        editor.says("Legal here")
        editor.press(page.locator("#place").inner_text())
    editor.at("Ready to play")
    accessible(page)

    saved = json.loads(page.evaluate("localStorage['adjutant:editor:/tables/editor']"))
    layout = Layout.model_validate(saved["screen"]["view"]["layout"])
    assert check_layout(layout) == []
    assert layout.terrain[5].shape.centroid.coords[0] == pytest.approx((58, 36.5), abs=0.3)


def test_an_organiser_draws_a_table_and_a_judge_moves_for_the_players(hall, open_page, accessible):
    event = hall("AB", lists=True, setup="players")
    console = f"/console/events/{event.slug}"
    editor = Editor(page := open_page(f"{console}/tables", phone=True, signed_in=True))
    page.get_by_role("link", name="Draw what is on it").tap()
    editor.choose("Forest")
    editor.place("forest", 12, 12)
    editor.tap(12, 12)
    editor.drag((12, 12), (20, 12))
    editor.press("Move forest")
    editor.choose("Fill in the rest and save")
    expect(page.get_by_text("Table 1 is saved.")).to_be_visible(timeout=15_000)
    accessible(page)

    game = event.sides(event.pair()["games"][0])
    forest = next(p for p in Layout.model_validate(game["layout"]).terrain if p.id == "t1")
    assert forest.shape.centroid.coords[0] == pytest.approx((20, 12), abs=0.6)
    page.goto(f"{console}/games/{game['id']}/setup")
    editor.press("Take the north edge")
    editor.at("Defender's markers")


def at_the_markers(hall, open_page):
    """The Defender's editor, with his three markers still to place."""
    event = hall("AB", lists=True, setup="players")
    game = event.sides(event.pair()["games"][0])
    setup = f"/games/{game['id']}/setup"
    while event.api("GET", setup)["view"]["step"] != "defender_markers":
        event.api("POST", f"{setup}/moves", {"op": "finish"})
    editor = Editor(open_page(f"/p/{event.token(game, 'b')}{setup}", phone=True))
    return editor, lambda: event.api("GET", setup, by=event.token(game, "b"))["view"]


def test_c15_a_double_tap_never_lands_on_the_button_that_took_the_first_ones_place(hall, open_page):
    editor, view = at_the_markers(hall, open_page)
    page = editor.page
    # The second tap comes in the instant after the answer, however slow this machine is.
    page.clock.install()
    for placed in (1, 2, 3):
        editor.says("Legal here")
        page.locator("#place").scroll_into_view_if_needed()
        box = page.locator("#place").bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        page.touchscreen.tap(*spot)
        expect(page.locator("[data-marker]")).to_have_count(placed)
        expect(page.locator("#editor")).not_to_have_attribute("aria-busy", "true")
        page.touchscreen.tap(*spot)
        expect(page.locator("#editor")).not_to_have_attribute("aria-busy", "true")
        assert (len(view()["layout"]["markers"]), view()["step"]) == (placed, "defender_markers")
        page.clock.resume()
    editor.press("Undo")
    assert len(view()["layout"]["markers"]) == 2


def test_a_move_waits_for_the_network_and_acts_once_though_its_answer_is_lost(hall, open_page):
    editor, view = at_the_markers(hall, open_page)
    page = editor.page
    editor.place("marker B1", 10, 18)
    editor.says("Legal here")
    before = view()["revision"]

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose_the_answer)
    editor.choose("Undo")
    editor.choose("My marker values")
    page.get_by_role("combobox", name="B2").select_option("3")
    page.get_by_role("combobox", name="B1").select_option("2")
    editor.choose("Save values")
    expect(page.locator("#outbox")).to_contain_text("Marker values")
    expect(page.get_by_text("Not saved yet: the server")).to_be_visible()
    assert "undo" in page.evaluate(STORED) and '"b2\\"' not in page.evaluate(STORED)
    editor.choose("Finish my step for me")
    editor.says("Your last move is not saved yet")

    page.unroute_all(behavior="wait")
    editor.says("The values are saved")
    expect(page.get_by_text("Not saved yet: the server")).to_be_hidden()
    expect(page.locator("[data-marker]")).to_have_count(0)
    assert (view()["revision"], view()["values"]) == (before + 1, {"b1": 2, "b2": 3, "b3": 1})


def test_a_player_is_never_ready_for_a_table_that_changed_while_his_word_waited(hall, open_page):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    setup = f"/games/{game['id']}/setup"
    page = open_page(f"/p/{event.token(game, 'b')}{setup}", phone=True)
    page.route("**/moves", lambda route: route.abort())
    page.get_by_role("button", name="I am ready to play").tap()
    for move in ({"op": "reopen", "step": "attacker_markers"}, {"op": "finish"}):
        event.api("POST", f"{setup}/moves", move, by=event.token(game, "a"))
    page.unroute("**/moves")
    expect(page.locator("#outbox")).to_contain_text("The table has changed since you last saw it")
    assert event.api("GET", setup)["view"]["ready"] == []


def test_d2_the_public_editor_resumes_its_values_without_storing_them(open_page):
    editor = Editor(page := open_page("/tables/editor?seed=4", phone=True))

    def look(player):
        editor.choose(f"Values of Player {player}")
        expect(page.locator("#values-fields")).to_be_hidden()
        editor.choose("Show them")
        expect(page.locator("#values-note")).to_contain_text("One marker has each value")
        expect(page.locator("#values-fields")).to_be_visible()
        return page.evaluate(CHOSEN)

    assert sorted(look("B")) == ["1", "2", "3"]
    page.get_by_label("B1").select_option("3")
    page.get_by_label("B2").select_option("1")
    editor.press("Save values")
    page.reload()
    assert look("B") == "312"
    page.evaluate(LOOK_AWAY)
    expect(page.locator("#values-dialog")).to_be_hidden()
    assert page.evaluate(CHOSEN) == ""
    assert not re.search(r'"[ab][123]\\?": ?\d|"value\\?": ?\d|worth', page.evaluate(STORED))

    # Release 1 stored the values in the clear.
    page.evaluate("""() => {
      const key = "adjutant:editor:/tables/editor", saved = JSON.parse(localStorage[key]);
      delete saved.screen.sealed;
      saved.screen.setup.values = {a1: 2, a2: 3, a3: 1, b1: 1, b2: 2, b3: 3};
      localStorage[key] = JSON.stringify(saved);
    }""")
    with page.expect_response("**/moves"):
        page.reload()
    assert look("A") == "231"
    assert not re.search(r'"[ab][123]\\?": ?\d', page.evaluate(STORED))
