"""The `vinoscope` command. Each module here adds its commands to `cli`."""

import importlib
import io
import os
import sys

import typer

from data.errors import MessageError
from data.messages import say
from service.discovery import import_modules
from service.heap import loading_for_good

cli = typer.Typer(
    help=say("help.vinoscope"),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
cli.callback()(lambda: None)  # Or a command that was loaded alone would lose its name.

_QUICK = ("check", "identify", "score", "blend", "fining")
"""Commands in modules of their own name, which need not wait for the others to load."""


def run(arguments: list[str] | None = None) -> None:
    """Run one command and exit: 0, 1 if any input was refused, 2 for a wrong call."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # A Windows pipe could not carry Δ otherwise.
    command = (sys.argv[1:] if arguments is None else arguments)[:1]
    if command and command[0] in _QUICK:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Their matrices are small.
        with loading_for_good():
            importlib.import_module(f"{__name__}.{command[0]}")
    else:
        import_modules(__name__)
    try:
        cli(arguments, prog_name="vinoscope")
    except MessageError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
