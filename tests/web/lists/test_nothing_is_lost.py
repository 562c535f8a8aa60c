import html
import re

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import press
from tests.web.lists.test_builder import BUILD, GRENADIERS, TYPED, axis, chosen

OUT_OF_DATE = "Out of date"
REDRAW = "**/lists/builder?*"


def pick(page, side, battalion):
    page.locator(f"#{side}-battalion").select_option(battalion)


def take_mines(page):
    pick(page, "axis", "de-grenadier")
    page.get_by_role("radiogroup", name="Minefields").get_by_label("1").check()
    expect(page.locator("#axis-tally")).to_contain_text("1 of 6 spent")


@pytest.mark.parametrize("selection", [GRENADIERS, TYPED], ids=["from the pack", "typed in"])
def test_c6_a_list_is_set_aside_while_another_battalion_is_picked(visitor, selection):
    fields = axis(selection)
    other = fields | {"axis.battalion": "" if selection.battalion else "de-tank"}
    drawn = visitor.get("/lists/builder", params={"version_id": 1, "side": "axis", **other}).text
    hidden = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', drawn)
    kept = {name: html.unescape(value) for name, value in hidden}
    again = visitor.submit(BUILD, **kept | {"axis.battalion": fields["axis.battalion"]})
    assert chosen(again.url) == selection


@pytest.mark.browser
def test_c6_a_typed_in_battalion_outlasts_another_choice_and_a_reload(desktop):
    desktop.goto(BUILD)
    pick(desktop, "axis", "~custom")
    desktop.get_by_label("Battalion’s name").fill("Alpini")
    desktop.get_by_label("Aggression").select_option("0")
    desktop.get_by_label("Stands").first.fill("99")
    take_mines(desktop)
    desktop.reload()
    pick(desktop, "axis", "~custom")
    expect(desktop.get_by_label("Battalion’s name")).to_have_value("Alpini")
    expect(desktop.get_by_label("Aggression")).to_have_value("0")
    expect(desktop.get_by_label("Stands").first).to_have_value("99")

    pick(desktop, "axis", "de-grenadier")
    expect(desktop.locator("#axis-tally")).to_contain_text("1 of 6 spent")
    desktop.get_by_role("button", name="Print, share or register").click()
    expect(desktop.get_by_role("heading", name="Roster")).to_be_visible()


@pytest.mark.browser
def test_c7_both_sides_survive_browsing_back_and_leaving(desktop):
    tally, allied = desktop.locator("#axis-tally"), desktop.locator("#allied-battalion")
    desktop.goto(BUILD)
    take_mines(desktop)
    desktop.evaluate("localStorage.clear()")
    desktop.get_by_role("link", name="Browse the lists").click()
    desktop.go_back()
    expect(tally).to_contain_text("1 of 6 spent")

    desktop.evaluate("localStorage.clear()")
    desktop.get_by_role("link", name="Browse the lists").click()
    desktop.get_by_role("link", name="United States").click()
    desktop.locator(".base .button").first.click()
    expect(tally).to_contain_text("1 of 6 spent")
    expect(allied).not_to_have_value("")

    desktop.wait_for_load_state()
    desktop.get_by_role("link", name="Lists", exact=True).click()
    desktop.get_by_role("link", name="Build your lists").click()
    expect(tally).to_contain_text("1 of 6 spent")
    desktop.wait_for_load_state()
    desktop.get_by_role("button", name="Discard").last.click()
    expect(allied).to_have_value("")
    expect(tally).to_contain_text("1 of 6 spent")


@pytest.mark.browser
def test_c8_totals_say_that_they_are_out_of_date_and_catch_up(phone):
    tally = phone.locator("#axis-tally")
    phone.goto(BUILD)
    take_mines(phone)
    phone.context.set_offline(True)
    pick(phone, "axis", "fi-tank")
    expect(tally).to_contain_text(OUT_OF_DATE)
    phone.context.set_offline(False)
    expect(tally).to_contain_text("0 of")
    expect(tally).not_to_contain_text(OUT_OF_DATE)
    expect(phone.get_by_role("radiogroup", name="Tiger company")).to_have_count(0)


@pytest.mark.browser
def test_c8_search_and_calculators_catch_up_after_a_failing_server(desktop):
    for address, field, typed, answer in [
        ("/rules", "#q", "bye", "for “bye”"),
        ("/aids/direct-he?hits=1", "[name=hits]", "999", "or less"),
    ]:
        desktop.goto(address)
        desktop.route("**/*", lambda route: route.fulfill(status=502, body="Bad gateway"))
        desktop.locator(field).first.fill(typed)
        expect(desktop.get_by_text(OUT_OF_DATE)).to_be_visible()
        desktop.unroute("**/*")
        expect(desktop.get_by_role("status").filter(has_text=answer)).to_be_visible()
        expect(desktop.get_by_text(OUT_OF_DATE)).to_have_count(0)


@pytest.mark.browser
def test_c8_a_late_answer_is_dropped_and_a_refusal_leaves_the_typing(desktop):
    desktop.goto(BUILD)
    pick(desktop, "axis", "~custom")
    name = desktop.get_by_label("Battalion’s name")
    name.wait_for()
    desktop.route(REDRAW, lambda route: None)
    with desktop.expect_request(REDRAW):
        name.fill("Al")
    # While typing goes on no new request is made, which would itself replace the old one.
    with desktop.expect_event("requestfailed"):
        name.evaluate(
            "field => window.typing = setInterval("
            "() => field.dispatchEvent(new Event('input', {bubbles: true})), 10)"
        )
    desktop.evaluate("clearInterval(typing)")

    desktop.route(REDRAW, lambda route: route.continue_(url=route.request.url + "&side=neither"))
    name.fill("Alpini")
    expect(desktop.locator("#axis-tally")).to_contain_text(re.compile(f"{OUT_OF_DATE}.*side"))
    expect(name).to_have_value("Alpini")


@pytest.mark.browser
def test_c15_a_rosters_losses_outlast_a_reload_until_they_are_cleared(phone):
    phone.goto(f"{BUILD}?axis.battalion=de-tank&allied.battalion=us-rifle")
    press(phone, "Print, share or register")
    boxes, ticked = phone.get_by_role("checkbox"), phone.locator(".boxes :checked")
    boxes.first.check()
    boxes.last.check()
    phone.reload()
    expect(ticked).to_have_count(2)
    phone.get_by_role("button", name="Clear the ticks").first.tap()
    phone.reload()
    expect(boxes.last).to_be_checked()
    expect(ticked).to_have_count(1)
