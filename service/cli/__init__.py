"""The `vinoscope` command. Each module here adds its commands to `cli`."""

import io
import sys

import typer

from data.errors import MessageError
from service.discovery import import_modules

cli = typer.Typer(
    help="Wine colour, cultivar and quality, from the command line.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def run(arguments: list[str] | None = None) -> None:
    """Run one command and exit: 0, 1 if any input was refused, 2 for a wrong call."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # A Windows pipe could not carry Δ otherwise.
    import_modules(__name__)
    try:
        cli(arguments, prog_name="vinoscope")
    except MessageError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
