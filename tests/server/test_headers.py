import pytest

from app.server.logs import without_secrets

CLUB_SITE = {"Origin": "https://club.example"}


def test_pages_have_a_strict_policy_and_only_the_embed_may_be_framed(stranger):
    for path in ["/login", "/nothing", "/docs", "/p/x/embed", "/e/open/embed/x", "/e/open/embed"]:
        headers = stranger.get(path).headers
        policy = headers["content-security-policy"]
        assert "script-src 'self';" in policy and "unsafe" not in policy
        assert policy.endswith("frame-ancestors " + ("*" if path == "/e/open/embed" else "'none'"))
        assert headers["referrer-policy"] == "strict-origin"


def test_any_site_may_call_the_api_but_not_read_pages(stranger):
    for path in ["/api/v1/packs", "/api/v1/nothing", "/openapi.json"]:
        headers = stranger.get(path, headers=CLUB_SITE).headers
        assert headers["access-control-allow-origin"] == "*"
        assert "ETag" in headers["access-control-expose-headers"]
        assert "access-control-allow-credentials" not in headers
    asking = {
        "Access-Control-Request-Method": "PUT",
        "Access-Control-Request-Headers": "authorization, if-none-match",
    }
    assert stranger.options("/api/v1/games/1/result", headers=CLUB_SITE | asking).status_code == 200
    assert "access-control-allow-origin" not in stranger.get("/login", headers=CLUB_SITE).headers


@pytest.mark.browser
def test_the_api_description_works_with_no_internet(open_page):
    page = open_page("/docs")
    page.set_default_timeout(90_000)  # Describing and drawing every route takes a while.
    page.get_by_role("link", name="Events", exact=True).click()
    page.get_by_text("Follow an event's changes").click()
    page.get_by_text("A stream that stays open.").wait_for()


@pytest.mark.parametrize(
    ("address", "logged"),
    [
        ("/p/tAbC/sheet", "/p/…/sheet"),
        ("/password/tAbC", "/password/…"),
        ("/aids/efs/tAbC", "/aids/efs/…"),
        ("/api/v1/aids/combat-hq/games/t0123456789_abcdefghi-k", "/api/v1/aids/combat-hq/…/…"),
        ("/login?next=/p/tAbC", "/login?…"),
        ("/e/the-northern-championship-2027/players", "/e/the-northern-championship-2027/players"),
        ("/api/v1/games/7/result", "/api/v1/games/7/result"),
    ],
)
def test_private_links_are_blanked_for_the_log(address, logged):
    assert without_secrets(address) == logged


def test_only_a_static_file_whose_address_names_its_content_is_kept_unasked(stranger):
    kept = [
        "immutable" in stranger.get(path).headers["cache-control"]
        for path in ("/static/kit/main.js?v=1", "/static/kit/live.js", "/?v=1")
    ]
    assert kept == [True, False, False]
