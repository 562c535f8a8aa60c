"""F4: a caller is checked before his upload is read."""

import pytest
from fastapi.testclient import TestClient

from app.server.application import create_app
from app.server.limits import LARGEST_BODY
from app.server.uploads import LARGEST_PLAYER_FILE
from app.services.accounts import judges, sign_in
from app.web.kit import cookies
from benchmarks.harness.actors import COMMAND_LINE

UPLOADS = [
    "/api/v1/packs",
    "/api/v1/events/import",
    "/api/v1/events/{slug}/import",
    "/api/v1/events/{slug}/players/import",
    "/console/packs",
    "/console/import",
    "/console/import/confirm",
    "/console/events/{slug}/logo",
    "/console/events/{slug}/import",
    "/console/events/{slug}/import/confirm",
]


@pytest.fixture
def post(db):
    """Posts, and gives the answer's status with how many bytes the application took."""
    app, taken = create_app(db.settings, db), []

    async def counting(scope, receive, send):
        async def counted():
            message = await receive()
            taken.append(len(message.get("body", b"")))
            return message

        await app(scope, counted, send)

    def post(address, content=b"{}", **headers):
        taken.clear()
        client = TestClient(counting, follow_redirects=False)
        return client.post(address, content=content, headers=headers).status_code, sum(taken)

    return post


def test_no_upload_is_read_for_one_who_may_not_send_it(db, hall, post):
    event, other = hall("AB"), hall("CD")
    player = event.token(event.pair()["games"][0], "a")
    _, link = judges.add_judge(db, COMMAND_LINE, other.slug, "Sample Judge")
    elsewhere = sign_in.set_password(db, link.rpartition("/")[2], "correct horse")
    for address in (each.format(slug=event.slug) for each in UPLOADS):
        if address.startswith("/api/"):
            assert post(address) == post(address, Authorization="Bearer unknown") == (401, 0)
            assert post(address, Authorization=f"Bearer {player}") == (403, 0)
        else:
            assert post(address) == (303, 0)
            assert post(address, Cookie=f"{cookies.SESSION}={elsewhere}") == (403, 0)


def test_only_an_upload_may_pass_the_small_limit(api, hall, post):
    slug, organiser = hall("").slug, {"Authorization": f"Bearer {api.token}"}
    large = b"Sample Able".ljust(LARGEST_BODY + 1, b" ")
    for address in ["/api/v1/import", f"/api/v1/events/{slug}/a/import", "/console/events/import"]:
        assert post(address, large) == post(address, large, **organiser) == (413, 0)
    players = f"/api/v1/events/{slug}/players/import"
    assert post(players, large, **organiser)[1] == len(large)
    assert post(players, bytes(LARGEST_PLAYER_FILE + 1), **organiser) == (413, 0)


def test_every_route_that_takes_a_file_is_among_these(stranger):
    takes_file = [
        path
        for path, methods in stranger.app.openapi()["paths"].items()
        for operation in methods.values()
        for content in operation.get("requestBody", {}).get("content", {}).values()
        if content["schema"] in ({"type": "string"}, {"type": "object"})
    ]
    assert sorted(takes_file) == sorted(each for each in UPLOADS if each.startswith("/api/"))
