"""`vinoscope password`, `backup` and `restore`."""

import getpass
import sys
from pathlib import Path

import typer

from service.cli import cli


def shell_user() -> str:
    """Who runs this command, for the history."""
    try:
        return f"{getpass.getuser()} (shell)"
    except (KeyError, OSError):  # A container may run as a user who has no name.
        return "shell"


@cli.command("password")
def set_password() -> None:
    """Set the admin password, and end every session. It is asked for, or read from a pipe."""
    from service.access import password

    if sys.stdin.isatty():
        typed = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        typed = sys.stdin.readline().rstrip("\r\n")
    password.change(typed, shell_user())
    print("The password is set.")


@cli.command()
def backup(file: Path) -> None:
    """Write the wines, model versions and history to a new file."""
    from service.store.backup import back_up

    print(f"Wrote {file}. Model versions in it: {back_up(file, shell_user())}.")


@cli.command("restore")
def restore_backup(file: Path) -> None:
    """Bring back what a backup holds, and its active models. Nothing is removed."""
    from service.store.backup import restore

    print(f"Restored {file}. Model versions in it: {restore(file, shell_user())}.")
