"""The `vinoscope` command. Each module here adds its commands to `cli`."""

import argparse
import importlib
import io
import os
import sys

import typer

from data.errors import MessageError
from data.messages import say
from data.messages.language import ENGLISH, LANGUAGES, speaking
from service.discovery import import_modules
from service.heap import loading_for_good

cli = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_QUICK = ("check", "identify", "score", "blend", "fining")
"""Commands in modules of their own name, which need not wait for the others to load."""


def run(arguments: list[str] | None = None) -> None:
    """Run one command and exit: 0, 1 if any input was refused, 2 for a wrong call."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # A Windows pipe could not carry Δ otherwise.
    # It is taken out first: it may stand anywhere, and the help is worded as commands are loaded.
    first = argparse.ArgumentParser("vinoscope", add_help=False, allow_abbrev=False)
    first.add_argument("--lang", choices=LANGUAGES, default=ENGLISH, type=str.lower)
    common, arguments = first.parse_known_args(arguments)
    with speaking(common.lang):
        _run(arguments)


def _run(arguments: list[str]) -> None:
    # Without a callback, a command that was loaded alone would lose its name.
    epilog = say("help.lang", languages="|".join(LANGUAGES))
    cli.callback(help=say("help.vinoscope"), epilog=epilog)(lambda: None)
    if arguments and arguments[0] in _QUICK:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Their matrices are small.
        with loading_for_good():
            importlib.import_module(f"{__name__}.{arguments[0]}")
    else:
        import_modules(__name__)
    try:
        cli(arguments, prog_name="vinoscope")
    except MessageError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
