import re
import socket
import subprocess
import sys

import pytest

from app.cli import serve
from app.errors import Unavailable
from app.services.hall import networks
from app.services.hall.networks import Network
from benchmarks.harness.server import ROOT, Server
from tests.store.rows import add_event, touch


def test_serve_prints_a_link_keeps_it_out_of_the_log_and_stops_with_a_stream_open(db, settings):
    add_event(db)
    with Server(settings.data_dir, access_log=True) as server, server.client() as client:
        link = re.search(r"/password/\S+", server.output())[0]
        assert client.get(link).status_code == 200
        with client.stream("GET", "/api/v1/events/open/stream") as stream:
            lines = stream.iter_lines()
            next(lines)
            assert server.interrupt() == 0
            # This raises if the stream was cut off by a time-out rather than ended.
            list(lines)
        output = server.output()
    assert "GET /password/… HTTP" in output
    assert output.count(link) == 1
    assert "Traceback" not in output


def test_a_port_in_use_is_named(settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Unavailable, match=f"Port {port} is in use"):
            serve.serve(settings, "127.0.0.1", port, lan=False, workers=1)


def test_lan_prints_the_phones_address_and_gives_it_to_pages(settings, monkeypatch, capsys):
    served = []
    loopback = serve.listen("127.0.0.1", 0)
    port = loopback.getsockname()[1]
    monkeypatch.setattr(serve, "listen", lambda host, _: served.append(host) or loopback)
    found = [Network("wlan0", "192.0.2.7"), Network("eth0", "198.51.100.7")]
    monkeypatch.setattr(networks, "find_networks", lambda: found)
    monkeypatch.setattr(serve, "run_server", lambda app, *_: served.append(app))
    serve.serve(settings, "127.0.0.1", port, lan=True, workers=1)
    host, app = served
    app.state.db.close()
    assert host == "0.0.0.0"
    assert app.state.reach.address("http://localhost/") == f"http://192.0.2.7:{port}"
    printed = capsys.readouterr().out
    assert f"open http://192.0.2.7:{port}" in printed
    assert "choose 198.51.100.7" in printed
    assert "█" in printed


def test_lan_with_no_network_says_what_to_do(settings, monkeypatch):
    monkeypatch.setattr(networks, "find_networks", lambda: [Network("lo", "127.0.0.1", 8)])
    with pytest.raises(Unavailable, match="not on a network"):
        serve.serve(settings, "127.0.0.1", 0, lan=True, workers=1)


def test_help_loads_none_of_the_heavy_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "app", "--help"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "serve" in result.stdout
    assert not re.search(r"fastapi|sqlalchemy|pydantic|numpy", result.stderr)


def test_several_workers_serve_and_stop_with_a_stream_open(db, settings):
    event = add_event(db)
    with Server(settings.data_dir, "serve", "--workers", "2") as server, server.client() as client:
        with client.stream("GET", "/api/v1/events/open/stream") as stream:
            messages = (line for line in stream.iter_lines() if line.startswith("data:"))
            assert next(messages) == 'data: {"revision": 0}'
            touch(db, event)
            assert next(messages) == 'data: {"revision": 1, "changes": [{"kind": "event"}]}'
            assert server.interrupt() == 0
            assert list(messages) == []
        assert "Traceback" not in server.output()


def test_demo_signs_its_visitor_in_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Server(tmp_path / "real", "demo", "--players", "6") as server, server.client() as client:
        entrance, public, game, season = re.findall(r": +(http\S+)", server.output())
        slug = public.rpartition("/")[2]
        assert len(client.get(f"/api/v1/events/{slug}/standings").json()["rows"]) == 6
        assert client.get(game, follow_redirects=True).status_code == 200
        assert "Sample" in client.get(season).text
        assert client.get(entrance).headers["location"] == f"/console/events/{slug}"
        assert client.get("/console/accounts").status_code == 200
        assert server.interrupt() == 0
    assert list(tmp_path.iterdir()) == []
