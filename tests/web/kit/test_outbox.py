"""Sending again is always safe, and the page says what is not saved."""

import re

import pytest
from playwright.sync_api import expect

from tests.fixtures.network import Network, delay_answers, posts_are, set_hidden

pytestmark = pytest.mark.browser


@pytest.fixture
def site(site, desk):
    desk.serve(site.app)
    return site


def order(page, name):
    page.goto("/orders")
    page.get_by_label("Unit").fill(name)
    page.get_by_role("button", name="Send").click()


def waiting(page):
    return page.get_by_text("Not saved yet")


def nothing_is_stored(page):
    page.wait_for_function("() => localStorage.length === 0")


@pytest.mark.parametrize("fate", ["lost", "unanswered"])
def test_a_form_waits_for_the_network_and_acts_once(phone, desk, accessible, fate):
    network = Network(phone, posts_are(fate))
    order(phone, "Rifles")
    expect(waiting(phone)).to_be_visible()
    phone.get_by_role("button", name="Send").click()
    accessible(phone)

    network.fate = posts_are("arrives")
    expect(phone.get_by_text("Order taken.")).to_be_visible()
    expect(waiting(phone)).to_be_hidden()
    assert [each.name for each in desk.orders] == ["Rifles"]
    nothing_is_stored(phone)


def test_what_waits_outlives_its_tab_and_is_sent_by_the_next(phone, desk):
    network = Network(phone, posts_are("unanswered"))
    order(phone, "Rifles")
    expect(waiting(phone)).to_be_visible()
    other = phone.context.new_page()
    phone.close()

    network.fate = posts_are("arrives")
    other.goto("/rules")
    expect(other.locator("#outbox")).to_contain_text(re.compile("Saved. Send.*Order taken", re.S))
    assert len(desk.orders) == 1
    nothing_is_stored(other)


def test_a_refusal_that_comes_on_another_page_leads_back_to_the_typing(phone, desk):
    network = Network(phone, posts_are("lost"))
    order(phone, "Tiger")
    expect(waiting(phone)).to_be_visible()
    phone.goto("/rules")
    network.fate = posts_are("arrives")
    expect(phone.get_by_role("alert")).to_contain_text("Too heavy.")
    phone.get_by_role("link", name="Open the page").click()
    expect(phone.get_by_label("Unit")).to_have_value("Tiger")


def test_an_action_given_up_in_one_tab_is_not_sent_by_the_tab_that_made_it(desktop, desk):
    network = Network(desktop, posts_are("lost"))
    order(desktop, "Rifles")
    expect(waiting(desktop)).to_be_visible()
    set_hidden(desktop, True)
    other = desktop.context.new_page()
    other.goto("/rules")
    other.get_by_role("button", name="Stop trying").click()

    network.fate = posts_are("arrives")
    set_hidden(desktop, False)
    expect(waiting(desktop)).to_be_hidden()
    desktop.get_by_label("Unit").fill("Mortars")
    desktop.get_by_role("button", name="Send").click()
    expect(desktop.get_by_text("Order taken.")).to_be_visible()
    assert [each.name for each in desk.orders] == ["Mortars"]


def test_typing_goes_on_while_a_refusal_is_on_its_way(desktop):
    desktop.goto("/orders")
    delay_answers(desktop, 1000)
    desktop.get_by_label("Unit").fill("Tiger")
    desktop.keyboard.press("Enter")
    desktop.get_by_label("Note").fill("By the bridge")
    expect(desktop.locator("[data-refusal]")).to_contain_text("Too heavy.")
    expect(desktop.get_by_label("Unit")).to_have_value("Tiger")
    expect(desktop.get_by_label("Note")).to_have_value("By the bridge")


def test_a_password_waits_in_memory_only(desktop):
    Network(desktop, posts_are("lost"))
    desktop.goto("/login")
    desktop.get_by_label("Name").fill("Sample Judge")
    desktop.get_by_label("Password").fill("a long password")
    desktop.keyboard.press("Enter")
    expect(desktop.get_by_text("Keep this page open")).to_be_visible()
    assert desktop.evaluate("localStorage.length + sessionStorage.length") == 0


def test_c11_a_registration_outlives_the_server_and_the_page(phone, site, hall):
    event = hall("")
    network = Network(phone, posts_are("unanswered"))
    phone.goto(f"/e/{event.slug}/register")
    phone.get_by_label("Name", exact=True).fill("Sample Able")
    phone.keyboard.press("Enter")
    expect(waiting(phone)).to_be_visible()
    site.stop()
    site.start()
    phone.reload()
    network.fate = posts_are("arrives")
    expect(phone).to_have_url(re.compile("/p/"))
    assert [each["name"] for each in event("GET", "/players")["players"]] == ["Sample Able"]


def test_c11_a_registration_answered_on_another_page_is_remembered(phone, hall):
    event, earlier = hall(""), hall("A", name="Earlier")
    phone.goto(f"/p/{earlier.tokens['A']}")
    network = Network(phone, posts_are("lost"))
    phone.goto(f"/e/{event.slug}/register")
    phone.get_by_label("Name", exact=True).fill("Sample Able")
    phone.keyboard.press("Enter")
    expect(waiting(phone)).to_be_visible()
    phone.goto(f"/e/{event.slug}")
    network.fate = posts_are("arrives")
    expect(phone.locator("#outbox")).to_contain_text("You are registered")
    phone.goto("/p")
    expect(phone.locator("main h2")).to_have_text(["Sample Able", "A"])


def test_a_judge_whose_session_has_ended_is_told_that_nothing_was_saved(hall, organiser_page):
    event, judge = hall(""), organiser_page
    judge.goto(f"/console/events/{event.slug}/players")
    judge.get_by_text("Live", exact=True).wait_for()
    judge.context.clear_cookies(name="adjutant_session")
    judge.get_by_label("Add a player").fill("Sample Able")
    expect(judge.locator("#regulars")).to_contain_text("Sign in")
    judge.keyboard.press("Enter")
    expect(judge.locator("#outbox")).to_contain_text("Not saved. Add: Sample Able")
    assert event("GET", "/players")["players"] == []
