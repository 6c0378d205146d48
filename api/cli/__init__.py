"""The `intrigue` command. Each subcommand imports what it needs when it runs, so `--help` is quick."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from api.cli.copy import copy
from api.cli.serve import serve
from api.cli.sessions import delete, gm_link, sessions
from api.cli.verify import verify


def _show_version(asked: bool) -> None:
    if asked:
        print(f"intrigue {version('intrigue')}")
        raise typer.Exit


def _intrigue(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """An event-sourced session service for tabletop role-playing games."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)  # Old consoles lack some letters.
    cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    cli.callback()(_intrigue)
    for command in (serve, verify, sessions, gm_link, delete, copy):
        cli.command()(command)
    cli()
