"""Writes go ahead of refreshes (F1, F7)."""

import asyncio

from fastapi.routing import iter_route_contexts

from app.api import work
from app.server import turns
from app.server.routes import routes
from tests.api.routes import ROUTES
from tests.fixtures import loops

OWN, ROOM = [(b"x-live", b"all")], [(b"x-live", b"room")]


def order_of_service(*requests):
    """The first request is held while the others arrive, and is named again when it ends."""
    served = []

    async def run():
        released = asyncio.Event()

        async def app(scope, receive, send):
            served.append(scope["name"])
            if scope["name"] == requests[0][0]:
                await released.wait()
                served.append(f"{scope['name']} ends")

        tasks = []
        for name, method, path, headers in requests:
            scope = {"type": "http", "name": name, "method": method, "path": path}
            tasks.append(asyncio.create_task(turns.Turns(app)(scope | {"headers": headers}, 0, 0)))
            await asyncio.sleep(0.01)
        released.set()
        await asyncio.gather(*tasks)

    loops.run(run())
    return served


def test_refreshes_and_strangers_wait_for_a_write_and_a_page_that_is_opened_does_not(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_YIELD", 60)
    assert order_of_service(
        ("result", "PUT", "/api/v1/games/1/result", []),
        ("rank", "GET", "/p/t1", ROOM),
        ("registration", "POST", "/e/open/register", []),
        ("own game", "GET", "/p/t2", OWN),
        ("opened", "GET", "/p/t3", []),
    ) == ["result", "opened", "result ends", "own game", "registration", "rank"]


def test_a_write_never_waits_for_a_refresh(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    assert order_of_service(
        ("one", "GET", "/p/t1", OWN),
        ("two", "GET", "/p/t2", OWN),
        ("result", "POST", "/p/t3/games/1/result", []),
    ) == ["one", "result", "one ends", "two"]


def test_a_write_that_hangs_does_not_starve_refreshes(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_YIELD", 0)
    assert order_of_service(
        ("import", "POST", "/api/v1/events/import", []), ("own game", "GET", "/p/t2", OWN)
    ) == ["import", "own game", "import ends"]


def lane(route):
    return turns.lane_of({"method": route.method, "path": route.path, "headers": []})


def uses_the_queue(dependant):
    return dependant.call is work._queue or any(map(uses_the_queue, dependant.dependencies))


def test_all_heavy_work_that_anyone_may_ask_for_waits_with_the_strangers():
    heavy = {
        f"{method} {route.path_format}"
        for route in iter_route_contexts(routes())
        if uses_the_queue(route.dependant)
        for method in route.methods
    }
    public = [route for route in ROUTES if route.audience == "anyone" and str(route) in heavy]
    assert public
    assert [str(route) for route in public if lane(route) is not turns.Lane.STRANGER] == []


def test_the_only_public_posts_that_go_first_are_those_of_somebody_in_the_hall():
    public = [route for route in ROUTES if route.audience == "anyone"]
    assert {route.path for route in public if lane(route) is turns.Lane.WRITE} == {
        "/api/v1/events/{slug}/claim",
        "/e/{slug}/door",
        "/login",
        "/logout",
        "/p/{token}/forget",
        "/password/{token}",
    }
