"""The browser keeps no page or answer that may hold a secret."""

import re

import pytest
from playwright.sync_api import expect

from app.web.kit import cookies
from tests.trust.test_secrets import addresses

CONTACT = "ann@example.org"


def stored(client, paths, **headers):
    answers = {path: client.get(path, headers=headers, follow_redirects=False) for path in paths}
    return [path for path, got in answers.items() if "no-store" not in got.headers["cache-control"]]


def test_d1_nothing_that_a_session_or_a_token_opens_is_stored(hall, signed_in, visitor):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    token = event.token(game, "a")
    known = {"slug": event.slug, "game_id": game["id"], "player_id": game["a"], "number": 1}
    every = list(addresses(token=token, **known))
    pages = [path for path in every if not path.startswith("/api/")]
    api = [path for path in every if path not in pages]
    tracker = visitor.submit("/aids/efs").url.path

    assert stored(signed_in, pages) == []
    assert stored(visitor, [tracker, *(path for path in pages if token in path)]) == []
    bearer = f"Bearer {token}"
    assert stored(visitor, api, Authorization=bearer) == [
        "/api/v1/events/open/rounds/1/pairings",
        "/api/v1/events/open/standings",
    ]


def test_d1_a_public_page_is_kept_for_back_unless_it_has_a_form_or_shows_a_link(hall, visitor):
    visitor.get(f"/p/{hall('A').tokens['A']}")
    public = ["/", "/rules", "/e/open", "/e/open/standings"]
    assert stored(visitor, [*public, "/login", "/e/open/register"]) == public
    flash = cookies.Flash(message="Keep it.", link="/p/secret").encode()
    assert stored(visitor, ["/"], Cookie=f"{cookies.FLASH}={flash}") == []


def test_d1_autocomplete_is_given_no_contact_details(hall, signed_in, visitor):
    event = hall("A")
    for client, address in [
        (signed_in, f"/console/events/open/players/{event.ids['A']}"),
        (visitor, "/e/open/register"),
        (visitor, f"/p/{event.tokens['A']}/entry"),
    ]:
        fields = re.findall(r'<input[^>]*id="[^"]*-contact"[^>]*>', client.get(address).text)
        assert fields and all('autocomplete="off"' in field for field in fields)


@pytest.mark.browser
def test_d1_back_after_signing_out_shows_no_values_and_no_contact(hall, organiser_page):
    event, page = hall("A", lists=True), organiser_page
    ann = event.register("Ann", contact=CONTACT)
    game = event.sides(event.pair()["games"][0])
    page.goto(f"/console/events/open/players/{ann['id']}")
    expect(page.get_by_text(CONTACT)).to_be_visible()
    page.goto(f"/console/events/open/games/{game['id']}")
    page.get_by_role("button", name="Show the marker values").click()
    expect(page.get_by_text("A1 is worth")).to_be_visible()
    page.wait_for_load_state()
    page.goto("/console")
    page.go_back()
    expect(page.get_by_role("button", name="Show the marker values")).to_be_visible()
    expect(page.get_by_text("A1 is worth")).to_have_count(0)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You are signed out")).to_be_visible()
    for earlier in ("games", "players"):
        page.go_back()
        expect(page).to_have_url(re.compile(rf"/login\?next=.*{earlier}"))
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


@pytest.mark.browser
def test_d1_a_page_that_the_browser_kept_anyway_is_blank_until_fetched_again(hall, organiser_page):
    """Chromium under test keeps no page, so the events are those that Safari would send."""
    page = organiser_page
    ann = hall("").register("Ann", contact=CONTACT)
    page.goto(f"/console/events/open/players/{ann['id']}")
    send = "type => dispatchEvent(new PageTransitionEvent(type, {persisted: true}))"
    page.evaluate(send, "pagehide")
    expect(page.get_by_text(CONTACT)).to_be_hidden()
    page.context.clear_cookies()
    page.evaluate(send, "pageshow")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


@pytest.mark.browser
def test_d1_back_does_not_open_a_forgotten_link_but_the_link_itself_does(hall, phone):
    home = f"/p/{hall('').register('Ann', contact=CONTACT)['token']}"
    phone.goto(f"{home}/entry")
    phone.get_by_label("Email or phone").fill(f"new.{CONTACT}")
    phone.get_by_text("Forget it on this device", exact=True).click()
    phone.get_by_role("button", name="Yes, forget").click()
    expect(phone.get_by_text("no longer leads")).to_be_visible()
    phone.go_back()
    expect(phone.get_by_role("heading", name="Forgotten on this device")).to_be_visible()
    assert CONTACT not in phone.content() + phone.evaluate("JSON.stringify(localStorage)")
    assert cookies.PLAYER not in [each["name"] for each in phone.context.cookies()]

    phone.goto(home, wait_until="commit")
    expect(phone.get_by_role("heading", name="Ann", exact=True)).to_be_visible()
