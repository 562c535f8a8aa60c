"""Over HTTPS the battle screen opens with no network."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import Site
from tests.fixtures.databases import missing
from tests.web.battle.test_screen import Screen

pytestmark = pytest.mark.browser

KEPT = """async () => {
  const cache = await caches.open("battle");
  const own = (await cache.keys()).filter(({ url }) => url.includes("/p/"));
  return Promise.all(own.map(async (request) => (await cache.match(request)).text()));
}"""


@pytest.fixture
def site(db, tmp_path):
    if not shutil.which("openssl"):
        missing("openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    site = Site(db, ssl_keyfile=key, ssl_certfile=certificate)
    yield site
    site.stop()


def test_it_opens_marks_and_catches_up_and_keeps_no_secret(hall, open_page, site):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    event("POST", "/rounds/1/clock", {"action": "start"})
    home = f"/p/{event.token(game, 'a')}"
    screen = Screen(page := open_page(home, phone=True))
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.get_by_role("button", name="My secrets").tap()
    page.locator("[data-known]").wait_for()
    screen.lose("b", "able", 1)
    screen.sent()
    kept = page.evaluate(KEPT)
    assert len(kept) == 2 and not any("is worth" in text for text in kept)

    site.stop()
    page.reload()
    expect(screen.stand("b", "able", 1)).to_have_attribute("aria-pressed", "true")
    drawn = page.locator("round-clock").get_attribute("remaining")
    age = float(page.locator("body").get_attribute("data-age"))
    hours, minutes, seconds = map(int, page.locator("round-clock").inner_text().split(":"))
    assert 3600 * hours + 60 * minutes + seconds <= float(drawn) - age + 1
    screen.lose("b", "able", 2)
    page.reload()
    expect(screen.stand("b", "able", 2)).to_have_attribute("data-unsent", "")

    site.start()
    screen.sent()
    assert event.api("GET", f"/games/{game['id']}/battle")["companies"]["b"][1]["lost"] == [1, 2]
    event.score(game, 1, 0)
    expect(page.locator("#battle")).to_have_count(0)
    assert any(page.wait_for_timeout(50) or not page.evaluate(KEPT) for _ in range(200))


def test_with_no_network_a_link_does_not_cost_the_screen(hall, phone):
    event = hall("AB", lists=True)
    event.sides(event.pair()["games"][0])
    phone.goto(f"/p/{event.tokens['A']}")
    phone.context.set_offline(True)
    expect(phone.locator(".live")).to_have_text("Reconnecting")
    sheet = phone.get_by_role("link", name="Fill in the score sheet").first
    sheet.click()
    expect(phone.get_by_text("That page needs the Wi-Fi")).to_be_visible()
    phone.context.set_offline(False)
    sheet.click()
    phone.wait_for_url("**/result")
