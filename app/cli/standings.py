"""`adjutant standings`: an event's standings in the terminal."""

from contextlib import suppress

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from app.client import ClientError, EventClient, Standings
from app.errors import Refusal
from app.rules.spelling import tidy


def run(url: str, watch: bool) -> None:
    console = Console()
    try:
        with EventClient(url) as event:
            shown = event.standings()
            if watch:
                console.clear()
            console.print(_table(shown))
            if watch:
                with suppress(KeyboardInterrupt):
                    _watch(console, event, shown)
    except ClientError as error:
        raise Refusal(str(error)) from None


def _watch(console: Console, event: EventClient, shown: Standings | None) -> None:
    for revision in event.changes():
        latest = None if revision is None else _fetch(event)
        if latest == shown:
            continue
        if latest is None:
            console.print("The server is out of reach. Trying again…", style="red")
        else:
            console.clear()
            console.print(_table(latest))
        shown = latest


def _fetch(event: EventClient) -> Standings | None:
    try:
        return event.standings()
    except ClientError as error:
        if error.passing:
            return None
        raise


def _plain(text: str | None) -> Text:
    """A name is neither markup nor a command to the terminal."""
    return Text(tidy(text or ""))


def _table(standings: Standings) -> Table:
    champion = next((row for row in standings.rows if row.player_id == standings.champion), None)
    stage = f"Round {standings.round}" if standings.round else "Before round 1"
    table = Table(
        title=_plain(standings.event),
        title_style="bold",
        caption=_plain(f"Champion: {champion.name}" if champion else stage),
        box=box.SIMPLE_HEAD,
    )
    table.add_column("#", justify="right")
    table.add_column("Player", overflow="fold")
    table.add_column("Club", overflow="fold")
    table.add_column("Points", justify="right", style="bold")
    table.add_column("W-D-L", justify="right")
    for row in standings.rows:
        record = f"{row.wins}-{row.draws}-{row.losses}"
        table.add_row(str(row.rank), _plain(row.name), _plain(row.club), str(row.points), record)
    return table
