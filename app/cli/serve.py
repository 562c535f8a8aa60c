"""`adjutant serve` and `adjutant demo`."""

import signal
import tempfile
from pathlib import Path

from app.cli.data import read_settings
from app.cli.qr_code import print_qr_code
from app.data_folder import store_python_warning
from app.errors import Invalid, Unavailable
from app.server.application import create_app
from app.server.demo import add_demo_entrance
from app.server.network import listen, local_url
from app.server.run import run_server
from app.services.accounts.accounts import first_organiser_link
from app.services.hall import networks
from app.services.hall.reach import Lan, Reach
from app.settings import Settings

LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = "0.0.0.0"


def serve(settings: Settings, host: str, port: int, lan: bool, workers: int) -> None:
    if lan and host == LOOPBACK:
        host = _EVERY_ADDRESS
    if lan and not settings.public_url:
        _require_network(host)
    with listen(host, port) as listener:
        here = local_url(listener)
        only = None if host == _EVERY_ADDRESS else host
        app = create_app(settings, lan=Lan(listener.getsockname()[1], only) if lan else None)
        reach: Reach = app.state.reach

        lines = [f"Adjutant is running at {here}", f"Data: {_whereabouts(settings)}"]
        lines += store_python_warning(settings.data_dir)
        if lan and reach.url:
            print(*lines, "", f"Phones on this network open {reach.url}", sep="\n", flush=True)
            print_qr_code(reach.url)
            lines = []
            if others := " or ".join(each.address for each in reach.networks[1:]):
                lines += [f"If they cannot, choose {others} under Settings, Hall check."]
        if link := first_organiser_link(app.state.db):
            # Behind a proxy, the browser is on another computer than this terminal.
            base = here if lan else settings.address(here)
            lines += ["", "Open this one-time link to become the organiser:", f"  {base}{link}"]
        _announce(lines)
        run_server(app, listener, workers)


def demo(players: int, port: int) -> None:
    from app.services.demo import build, build_season, link_at_table_1

    # Being terminated must clear the folder away too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        listen(LOOPBACK, port) as listener,
        tempfile.TemporaryDirectory(prefix="adjutant-demo-", ignore_cleanup_errors=True) as folder,
    ):
        settings = read_settings(
            Path(folder), database_url=None, backup_dir=None, public_url=None, snapshots_kept=0
        )
        app = create_app(settings)
        season = build_season(app.state.db)
        slug = build(app.state.db, players)
        sign_in = add_demo_entrance(app, f"/console/events/{slug}")
        here = local_url(listener)
        _announce(
            [
                f"Adjutant is running at {here}",
                "This is a sample club. Nothing is kept when it stops.",
                "",
                f"Sign in as its judge: {here}{sign_in}",
                f"What players see:     {here}/e/{slug}",
                f"A game in play:       {here}{link_at_table_1(app.state.db, slug)}",
                f"Last season:          {here}/seasons/{season}",
            ]
        )
        run_server(app, listener)


def _require_network(host: str) -> None:
    if ":" in host or host == "localhost" or host.startswith("127."):
        raise Invalid("With --lan, --host must be this computer's IPv4 address on the network.")
    if not networks.likeliest_first(networks.find_networks()):
        raise Unavailable(
            "This computer is not on a network. Join the hall's Wi-Fi or a phone's hotspot "
            "(it needs no internet), or start without --lan."
        )


def _whereabouts(settings: Settings) -> str:
    return "PostgreSQL" if settings.database_url else str(settings.data_dir)


def _announce(lines: list[str]) -> None:
    print("\n".join([*lines, "", "Press Ctrl-C to stop."]), flush=True)
