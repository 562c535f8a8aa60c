import html
import re

import pytest
from playwright.sync_api import expect

from app.aids.calculators import CALCULATORS
from app.aids.desk import load_book
from app.services.accounts.accounts import new_api_token

COUNTS = {
    "B": 10,
    "S": 8,
    "T": 14,
    "M": 9,
    "V": 6,
    "G": 5,
    "P": 13,
    "L": 5,
    "R": 5,
    "X": 4,
    "H": 14,
    "E": 9,
}
SECTIONS = (
    "2.22 2.323 2.52 2.53 3.14 3.81 3.82 4.34 5.15 5.47 7.18 7.22 8.521 8.72 "
    "10.2 10.4 18.8 20.3 20.4 27.3 -data"
)


def cards(response):
    """The visible text of each rule on a page, by its anchor."""
    found = re.findall(r'<article[^>]* id="([^"]+)">(.*?)</article>', response.text, re.DOTALL)
    return {
        number: " ".join(html.unescape(re.sub("<[^>]+>", "", card)).split())
        for number, card in found
    }


@pytest.fixture
def post(visitor, db):
    """Posts to the API as an organiser."""
    headers = {"Authorization": f"Bearer {new_api_token(db)}"}

    def post(path, **body):
        answer = visitor.post(f"/api/v1{path}", json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json()

    return post


def test_every_rule_and_ruling_is_on_the_page(visitor):
    response = visitor.get("/rules")
    shown = cards(response)
    numbered = {f"{letter}{n + 1}" for letter, count in COUNTS.items() for n in range(count)}
    assert set(shown) == numbered | {f"C{section}" for section in SECTIONS.split()}
    for number, text in shown.items():
        rule = load_book().find(number)
        assert rule.text in text
        assert all(f"Ruling. {' '.join(ruling.split())}" in text for ruling in rule.rulings)
    assert "X2 overrides this" in shown["C3.81"]
    assert "Overrides C3.81" in shown["X2"]
    assert "Missing. The results table" in shown["C20.4"]
    assert "Greg Novak" in response.text


def test_an_events_settings_and_rulings_stand_beside_its_rules(signed_in, visitor, post):
    slug = post("/events", name="Sample Cup", marker_scoring="any", round_minutes=150)["slug"]
    console = f"/console/events/{slug}/rulings"
    signed_in.submit(console, title="<i>Ruins</i>", text="Ruins are buildings under T9.")
    shown = cards(visitor.get(f"/rules?event={slug}"))
    assert "any that he occupies" in shown["V1"]
    assert "Game length: 150 minutes" in shown["S7"]
    assert "At this event J1. Ruins are buildings" in shown["T9"]
    assert "<i>Ruins</i>" in cards(visitor.get(f"/rules?event={slug}&q=ruin"))["J1"]
    signed_in.submit(console, f"{console}/1/remove")
    assert "J1" not in cards(visitor.get(f"/rules?event={slug}"))
    assert visitor.get(console).url.path == "/login"


def test_a_ruling_links_to_a_rule_of_any_chapter_and_stands_beside_it_once(visitor, post):
    slug = post("/events", name="Sample League", league=True)["slug"]
    post(f"/events/{slug}/rulings", title="Many", text="G3, L2, R1, 3.14 and C3.14, on a D6.")
    page = visitor.get(f"/rules?event={slug}")
    for number in ("G3", "L2", "R1", "C3.14"):
        assert cards(page)[number].count("At this event J1.") == 1
        assert f'<a href="/rules?event={slug}#{number}">{number}</a>' in page.text
    assert "#D6" not in page.text


def test_a_refused_ruling_keeps_what_was_typed(signed_in, post):
    console = f"/console/events/{post('/events', name='Sample Cup')['slug']}/rulings"
    answer = signed_in.submit(console, title=" ", text="Hard-won words")
    assert answer.status_code == 422
    assert "Hard-won words" in answer.text


def test_an_event_of_another_game_has_only_its_rules(visitor, post):
    slug = post("/events", name="Sample Cup", game="combat-hq")["slug"]
    assert {number[0] for number in cards(visitor.get(f"/rules?event={slug}"))} == set("PRH")


def test_a_game_offers_its_battalions_qualities(visitor, post):
    def battalion(side, quality):
        hq = {"name": "Staff", "stands": 3, "quality": quality, "morale": 8, "hq": True}
        custom = {"name": "Sample", "nation": "Sample", "side": side, "aggression": 1}
        return {"custom": custom | {"companies": [hq]}}

    slug = post("/events", name="Sample Cup", require_lists=False)["slug"]
    for name in ("Sample One", "Sample Two"):
        lists = {"axis": battalion("axis", "elite"), "allied": battalion("allied", "green")}
        player = post(f"/events/{slug}/players", name=name, **lists)["id"]
        for side in lists:
            post(f"/events/{slug}/players/{player}/lists/{side}/approve")
    game = post(f"/events/{slug}/rounds", number=1)["games"][0]["id"]
    assert "The sides are level" in visitor.get(f"/aids/close-assault?game={game}").text
    post(f"/games/{game}/sides", axis="b")
    assert f"/aids/jamming?event={slug}&amp;game={game}" in visitor.get(f"/aids?game={game}").text
    page = visitor.get(f"/aids/close-assault?game={game}").text
    assert "Side B is 5 up" in page
    assert "Elite · Sample" in page
    assert "Green: Staff" in page


def test_every_calculator_opens_with_an_answer_or_as_its_rule(visitor):
    index = visitor.get("/aids").text
    for slug, calculator in CALCULATORS.items():
        verdict = calculator.solve(calculator.question(**calculator.start)).verdict
        page = html.unescape(visitor.get(f"/aids/{slug}").text)
        if calculator.restates_its_rule:
            assert f"<summary>{calculator.title}</summary>" in html.unescape(index)
            assert f'action="/aids/{slug}"' not in page and calculator.title in page
        else:
            assert f'href="/aids/{slug}"' in index and verdict in page


def test_forms_are_read_as_people_fill_them_in(visitor):
    aa = "/aids/aa-fire?asked=1&crew=regular&rounds=3&defence=&damage_modifier="
    assert "2 hits." in visitor.get(f"{aa}&dice=1,+0+2").text
    assert "advance 6″" in visitor.get("/aids/cautious-advance?asked=1&distance=12").text
    for address, status, message in [
        (f"{aa}&dice=1+x+2", 422, "one a round: Enter a whole number"),
        (f"{aa}&dice=1", 422, "Give one die for each round"),
        ("/aids/close-assault?b.modifier=99", 422, "Side B, Other modifiers: Enter 20 or less"),
        ("/aids/close-assault?asked=1", 422, "This is required"),
        ("/aids/jamming?game=99", 404, "There is no game 99"),
        ("/rules?event=none", 404, "There is no event"),
    ]:
        answer = visitor.get(address)
        assert answer.status_code == status
        assert message in answer.text


def roll(visitor, page, **changed):
    """Roll for us, with the page's hidden fields and the values in its address."""
    marks = re.findall(r'name="(rolled[^"]+)" value="([^"]*)"', page.text)
    values = {name: text for name, text in page.url.params.items() if "rolled" not in name}
    return visitor.get(page.url.path, params=values | dict(marks) | changed | {"roll": 1})


def test_c13_only_the_dice_that_nobody_entered_are_rolled(visitor):
    page = visitor.get("/aids/close-assault?asked=1&a.quality=green&b.quality=green&a.die=3")
    rolls = [(page := roll(visitor, page)).url.params for _ in range(12)]
    assert {each["a.die"] for each in rolls} == {"3"}
    assert len({each["b.die"] for each in rolls}) > 1

    own = str(int(rolls[-1]["b.die"]) % 10 + 1)
    page = roll(visitor, page, **{"b.die": own})
    assert page.url.params["b.die"] == own
    assert "none was rolled" in page.text

    page = visitor.get("/aids/aa-fire?asked=1&crew=regular&rounds=3&dice=1,0")
    rolls = [(page := roll(visitor, page)).url.params["dice"].split() for _ in range(12)]
    assert {(*dice[:2], len(dice)) for dice in rolls} == {("1", "10", 3)}
    assert len({dice[2] for dice in rolls}) > 1


def test_c13_an_entered_die_that_happens_to_match_the_last_roll_is_kept(visitor):
    page = roll(visitor, visitor.get("/aids/aa-fire?asked=1&crew=regular&rounds=3&dice=1,0"))
    own = f"2 3 {page.url.params['dice'].split()[-1]}"
    rolled = roll(visitor, page, dice=own).url.params
    assert rolled["dice"] == own
    assert "rolled.dice" not in rolled


@pytest.mark.browser
def test_a_judge_looks_up_a_rule_and_works_it_out_on_a_phone(open_page, accessible):
    page = open_page("/rules#H4", phone=True)
    expect(page.locator("#H4 h3")).to_be_in_viewport()
    page.get_by_role("searchbox").press_sequentially("close asault")
    expect(page.locator("#tally")).to_contain_text("close asault")
    first = page.locator("article").first
    expect(first).to_have_id("C10.2")
    expect(first.locator("h3")).to_be_in_viewport()
    accessible(page)

    first.get_by_role("link", name="Work it out").click()
    a, b = page.get_by_role("group", name="Side A"), page.get_by_role("group", name="Side B")
    a.get_by_label("Troop quality").select_option("veteran")
    a.get_by_label("SMG").check()
    a.get_by_label("Cavalry").check()
    b.get_by_label("Gun crew").check()
    expect(page.locator("#answer")).to_contain_text("97%")
    a.get_by_label("Die").select_option("3")
    b.get_by_label("Die").select_option("9")
    expect(page.locator("#answer")).to_contain_text("Side A wins, 9 to 7")
    expect(page.locator("#working")).to_contain_text("A rolls 3 + 6 = 9")
    accessible(page)

    page.get_by_role("link", name="Clear the dice").click()
    expect(page.locator("#answer")).to_contain_text("8 up")
    a.get_by_label("Other modifiers").fill("99")
    expect(page.locator("#answer")).to_contain_text("Enter 20 or less")
    a.get_by_label("Other modifiers").fill("0")
    with page.expect_navigation(url=re.compile(r"b\.die=\d")):
        page.get_by_role("button", name="Roll for us").click()
    rolled = page.locator("#working").inner_text()
    assert "A rolls" in rolled
    page.reload()
    assert page.locator("#working").inner_text() == rolled


@pytest.mark.browser
def test_search_and_calculators_work_without_script(open_page):
    page = open_page("/rules?q=B6", script=False)
    page.get_by_role("searchbox").fill("jaming")
    page.get_by_role("button", name="Search").click()
    page.locator("article").first.get_by_role("link", name="Work it out").click()
    page.get_by_label("jammer’s quality").select_option("elite")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#answer")).to_contain_text("lost on 1–6")


@pytest.mark.browser
def test_the_pages_are_accessible_in_the_dark(open_page, accessible, post):
    # This game's book has every kind of card in a quarter of the length, and axe is slow.
    slug = post("/events", name="Sample Cup", game="efs")["slug"]
    post(f"/events/{slug}/rulings", title="Late entries", text="P4 holds until lunch.")
    page = open_page(dark=True, signed_in=True)
    for path in (f"/rules?event={slug}", "/aids", f"/console/events/{slug}/rulings"):
        page.goto(path)
        accessible(page)
