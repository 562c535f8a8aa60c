import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.fixtures.network import set_hidden

pytestmark = pytest.mark.browser


@pytest.fixture
def site(site, desk):
    desk.serve(site.app)
    return site


def test_a_half_filled_form_outlives_a_reload_and_a_refusal(phone, desk, accessible):
    phone.goto("/orders")
    phone.get_by_label("Unit").fill("Tiger")
    phone.get_by_label("Side").select_option("allied")
    phone.get_by_label("Urgent").uncheck()
    phone.reload()
    expect(phone.get_by_label("Unit")).to_have_value("Tiger")
    expect(phone.get_by_label("Side")).to_have_value("allied")
    expect(phone.get_by_label("Urgent")).not_to_be_checked()

    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_label("Unit")).to_be_focused()
    expect(phone).to_have_url(re.compile("/orders$"))
    accessible(phone)

    phone.get_by_label("Unit").fill("Rifles")
    phone.get_by_role("button", name="Send").dblclick()
    expect(phone.get_by_text("Order taken.")).to_be_visible()
    assert [order.name for order in desk.orders] == ["Rifles"]
    phone.wait_for_function("() => localStorage.length === 0")
    expect(phone.get_by_label("Unit")).to_have_value("")


@pytest.mark.parametrize(
    "script",
    [
        """for (const name of ["localStorage", "sessionStorage"])
             Object.defineProperty(window, name, { get() { throw new Error("Forbidden"); } })""",
        """Storage.prototype.setItem = () => { throw new Error("Full"); }""",
    ],
    ids=["forbidden", "full"],
)
def test_a_form_is_refused_and_sent_on_a_device_that_stores_nothing(phone, desk, script):
    phone.add_init_script(script)
    phone.goto("/orders")
    phone.get_by_label("Unit").fill("Tiger")
    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_label("Unit")).to_be_focused()
    phone.get_by_label("Unit").fill("Rifles")
    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_text("Order taken.")).to_be_visible()
    assert [order.name for order in desk.orders] == ["Rifles"]


def test_a_live_update_leaves_typing_and_open_details_alone(desktop, desk, hall):
    event = hall("")
    desk.slug = event.slug
    desktop.goto("/orders")
    expect(desktop.locator(".live")).to_have_text("Live")
    desktop.get_by_text("More").click()
    desktop.get_by_label("Unit").press_sequentially("Rif")

    desk.orders.append("from another device")
    event.register("A")

    expect(desktop.locator("#count")).to_have_text("1 order")
    desktop.keyboard.type("les")
    expect(desktop.get_by_label("Unit")).to_have_value("Rifles")
    expect(desktop.locator("#more")).to_have_attribute("open", "")
    # The form still says what it was typed against, so the server can see that it is stale.
    expect(desktop.locator("[name=seen]")).to_have_value("0")


def test_a_fast_phone_hidden_for_ten_minutes_shows_170_left(phone, desk, hall):
    desk.slug = hall("").slug
    phone.clock.set_fixed_time(datetime.now(UTC) + timedelta(minutes=5))
    phone.goto("/orders")
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"2:59:\d\d"))
    set_hidden(phone, True)
    desk.remaining = 170 * 60
    set_hidden(phone, False)
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"2:50:00|2:49:\d\d"))
