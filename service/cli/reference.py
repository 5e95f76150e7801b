"""`vinoscope reference`."""

from pathlib import Path

import typer

from data.messages import say
from data.uploads import Upload
from service.cli import cli
from service.cli.admin import shell_user
from service.registry import reference

commands = typer.Typer(help=say("help.reference"), no_args_is_help=True)
cli.add_typer(commands, name="reference")


@commands.command(help=say("help.reference.download"))
def download() -> None:
    print(say("reference.stored", wines=len(reference.download(shell_user()))))


@commands.command("import", help=say("help.reference.import"))
def import_file(file: Path) -> None:
    wines = reference.store(Upload.from_path(file), shell_user())
    print(say("reference.stored", wines=len(wines)))
