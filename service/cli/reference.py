"""`vinoscope reference`."""

from pathlib import Path

import typer

from data.uploads import Upload
from service.cli import cli
from service.cli.admin import shell_user
from service.registry import reference

commands = typer.Typer(help="Get the Blanc de Noir study's wines.", no_args_is_help=True)
cli.add_typer(commands, name="reference")


@commands.command()
def download() -> None:
    """Download the table from where its authors publish it."""
    print(f"Stored {len(reference.download(shell_user()))} reference wines.")


@commands.command("import")
def import_file(file: Path) -> None:
    """Store a copy of the table that you already have."""
    wines = reference.store(Upload.from_path(file), shell_user())
    print(f"Stored {len(wines)} reference wines.")
