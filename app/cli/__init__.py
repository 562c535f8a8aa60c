"""The `adjutant` command. Each command imports what it needs when it runs, to start quickly."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from app.command import command
from app.errors import Refusal

cli = typer.Typer(
    help="Adjutant runs Command Decision tournaments.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
lists_cli = typer.Typer(help="Work with packs of army lists.", no_args_is_help=True)
cli.add_typer(lists_cli, name="lists")

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The data folder. Default: ADJUTANT_DATA_DIR, or the user's."),
]


def _print_version(asked: bool) -> None:
    if asked:
        from app.cli.version import version

        print(f"Adjutant {version()}")
        raise typer.Exit


@cli.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


@cli.command("serve")
def serve_command(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Port = 8000,
    data: Data = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes that serve.")] = 1,
) -> None:
    """Create or migrate the database, and serve."""
    gc.disable()  # Importing leaves little garbage. The server turns collection on again.
    from app.cli.data import read_settings
    from app.cli.serve import serve

    serve(read_settings(data), host, port, lan, workers)


@cli.command("demo")
def demo_command(
    players: Annotated[int, typer.Option(min=4, max=1024, help="The size of the field.")] = 16,
    port: Port = 8000,
) -> None:
    """Serve a sample club with a past season and an event in play, from a throw-away database."""
    from app.cli.serve import demo

    demo(players, port)


@cli.command("token")
def token_command(data: Data = None) -> None:
    """Print a new organiser API token."""
    from app.cli.data import read_settings, token

    token(read_settings(data))


@cli.command("password")
def password_command(
    name: Annotated[str, typer.Argument(metavar="NAME")], data: Data = None
) -> None:
    """Print a link for resetting a forgotten password."""
    from app.cli.data import read_settings, reset_password

    reset_password(read_settings(data), name)


@cli.command("backup")
def backup_command(file: File, data: Data = None) -> None:
    """Copy the database to a file, even while it is in use."""
    from app.cli.data import backup, read_settings

    backup(read_settings(data), file)


@cli.command("restore")
def restore_command(file: File, data: Data = None) -> None:
    """Put a backup or a snapshot back, keeping what it replaces."""
    from app.cli.data import read_settings, restore

    restore(read_settings(data), file)


@cli.command("pair")
def pair_command(file: File) -> None:
    """Pair one round from a JSON file, with no server."""
    from app.cli.pair import run

    run(file)


@lists_cli.command("check")
def check_command(file: File) -> None:
    """Check a pack."""
    from app.cli.lists import check

    check(file)


@cli.command("standings")
def standings_command(
    url: Annotated[str, typer.Argument(metavar="URL")],
    watch: Annotated[bool, typer.Option("--watch", help="Redraw as results come in.")] = False,
) -> None:
    """Show the standings at an API address."""
    from app.cli.standings import run

    run(url, watch)


def main() -> None:
    try:
        cli(prog_name=command())
    except Refusal as refusal:
        print(f"Error: {refusal.message}", file=sys.stderr)
        for problem in refusal.problems:
            print(f"  {problem.rule}: {problem.message}", file=sys.stderr)
        sys.exit(1)
