"""Many clients at once, on two server processes that share a database."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

from app.services.accounts.guesses import GUESSES_FROM_ONE_ADDRESS
from benchmarks.harness.events import call, new_event, pair_round
from benchmarks.harness.server import Server

CLIENTS = 20


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def clients(request, tmp_path_factory):
    """Organisers. Neighbours in the list are served by different processes."""
    url = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else None
    folder = tmp_path_factory.mktemp("shared")
    with ExitStack() as stack:
        servers = [Server(folder, database_url=url) for _ in range(2)]
        # Together, so that they also race to create the database.
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(stack.enter_context, servers))
        token = servers[0].new_token()
        yield [stack.enter_context(servers[n % 2].client(token)) for n in range(CLIENTS)]


def race(clients, send):
    start = Barrier(len(clients))

    def run(number):
        start.wait()
        return send(clients[number], number)

    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(run, range(len(clients))))


def only_winner(responses, status):
    assert Counter(each.status_code for each in responses) == {status: 1, 409: CLIENTS - 1}
    assert all(each.json()["detail"] for each in responses if each.status_code == 409)
    return next(each.json() for each in responses if each.status_code == status)


def test_one_of_twenty_pairs_the_round(clients):
    rounds = f"/events/{new_event(clients[0], 8)}/rounds"
    responses = race(clients, lambda client, _: client.post(f"/api/v1{rounds}", json={"number": 1}))
    assert only_winner(responses, 201)["games"] == call(clients[1], "GET", f"{rounds}/1")["games"]


@pytest.mark.parametrize("send_revision", [True, False])
def test_one_of_twenty_enters_the_result(clients, send_revision):
    game, _ = pair_round(clients[0], new_event(clients[0], 4), 1)
    seen = {"revision": game["revision"]} if send_revision else {}
    responses = race(
        clients,
        lambda client, number: client.put(
            f"/api/v1/games/{game['id']}/result", json={"points": {"a": number, "b": 1}, **seen}
        ),
    )
    stored = call(clients[1], "GET", f"/games/{game['id']}")
    assert only_winner(responses, 200)["points"] == stored["points"]
    assert stored["revision"] == game["revision"] + 1


def test_one_of_twenty_takes_the_last_place(clients):
    players = f"/events/{new_event(clients[0], 3, capacity=4)}/players"

    def register(client, number):
        request = client.build_request("POST", f"/api/v1{players}", json={"name": f"Late {number}"})
        del request.headers["Authorization"]
        return client.send(request)

    assert {each.status_code for each in race(clients, register)} == {201}
    entered = call(clients[0], "GET", players)["players"]
    assert Counter(each["status"] for each in entered) == {"active": 4, "waiting": CLIENTS - 1}


def test_standings_are_never_stale_on_the_other_worker(clients):
    slug = new_event(clients[0], 4)
    game, _ = pair_round(clients[0], slug, 1)
    standings = f"/api/v1/events/{slug}/standings"
    for points in range(1, 7):
        writer, reader = clients[points % 2], clients[1 - points % 2]
        cached = {"If-None-Match": reader.get(standings).headers["etag"]}
        assert reader.get(standings, headers=cached).status_code == 304
        body = {"points": {"a": points, "b": 0}, "revision": game["revision"]}
        game = call(writer, "PUT", f"/games/{game['id']}/result", body)
        assert reader.get(standings, headers=cached).json()["rows"][0]["points"] == points


def test_password_guesses_are_counted_across_workers(clients):
    def guess(client, number):
        hidden = re.findall(
            r'type="hidden" name="(\w+)" value="([^"]*)"', client.get("/login").text
        )
        return client.post("/login", data=dict(hidden, name="Nobody", password=f"guess {number}"))

    statuses = Counter(each.status_code for each in race(clients, guess))
    assert statuses == {422: GUESSES_FROM_ONE_ADDRESS, 429: CLIENTS - GUESSES_FROM_ONE_ADDRESS}
