"""`vinoscope password`, `backup` and `restore`."""

import getpass
import sys
from pathlib import Path

import typer

from service import registry
from service.access import password
from service.cli import cli
from service.cli.output import printable
from service.registry import live
from service.store.backup import Copied, back_up, restore


def shell_user() -> str:
    """Who runs this command, for the history."""
    try:
        return f"{getpass.getuser()} (shell)"
    except (KeyError, OSError):  # A container may run as a user who has no name.
        return "shell"


@cli.command("password")
def set_password() -> None:
    """Set the admin password, and end every session. It is asked for, or read from a pipe."""
    if sys.stdin.isatty():
        typed = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        typed = sys.stdin.readline().rstrip("\r\n")
    password.change(typed, shell_user())
    print("The password is set.")


@cli.command()
def backup(file: Path) -> None:
    """Write the wines, model versions and history to a new file."""
    _report(f"Wrote {file}.", back_up(file, shell_user()))


@cli.command("restore")
def restore_backup(file: Path) -> None:
    """Bring back what a backup holds, and repair what is damaged. Nothing is removed."""
    families = registry.families()
    builtin = {registry.pretrained(each).manifest.data_digest for each in families.values()}
    copied = restore(file, families, builtin, shell_user())
    live.refresh()
    _report(f"Restored {file}.", copied)


def _report(done: str, copied: Copied) -> None:
    print(f"{done} Model versions in it: {copied.versions}.")
    for remark in dict.fromkeys([*copied.notes, *copied.losses]):
        print(printable(str(remark)), file=sys.stderr)
    raise typer.Exit(1 if copied.losses else 0)
