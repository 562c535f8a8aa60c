"""Saving a result while a webhook's receiver hangs, beside the same with no webhook."""

import socket
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from benchmarks.harness.events import Json, call, pair_round
from benchmarks.harness.histories import played_event
from benchmarks.harness.report import print_table
from benchmarks.harness.server import Server

TURNS = 40


def saving(organiser: httpx.Client, game: Json) -> float:
    """The median seconds to correct its result."""
    path, times = f"/games/{game['id']}", []
    revision = call(organiser, "GET", path)["revision"]
    for turn in range(TURNS):
        result = {"points": {"a": turn, "b": 0}, "revision": revision}
        started = time.perf_counter()
        revision = call(organiser, "PUT", f"{path}/result", result)["revision"]
        times.append(time.perf_counter() - started)
    return median(times)


def measure(players: int) -> list[str]:
    # The receiver lets a connection in, and never reads from it.
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as receiver:
        slug, token = played_event(Path(folder), players, rounds=1)
        server = Server(Path(folder), webhooks_private=True)
        with server, server.client(token) as organiser:
            game = pair_round(organiser, slug, 2)[0]
            without = saving(organiser, game)
            hook = {"url": f"http://127.0.0.1:{receiver.getsockname()[1]}/"}
            call(organiser, "POST", f"/events/{slug}/webhooks", hook)
            hanging = saving(organiser, game)
    return [str(players), f"{without * 1000:.0f} ms", f"{hanging * 1000:.0f} ms"]


def main() -> None:
    print_table(["Players", "No webhook", "One that hangs"], [measure(24), measure(256)])
