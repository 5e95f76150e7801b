"""`vinoscope password`, `backup` and `restore`."""

import getpass
import sys
from pathlib import Path

import typer

from data.messages import say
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


@cli.command("password", help=say("help.password"))
def set_password() -> None:
    if sys.stdin.isatty():
        typed = typer.prompt(say("password.new"), hide_input=True, confirmation_prompt=True)
    else:
        typed = sys.stdin.readline().rstrip("\r\n")
    password.change(typed, shell_user())
    print(say("cli.password_set"))


@cli.command(help=say("help.backup"))
def backup(file: Path) -> None:
    _report(say("cli.wrote", path=file), back_up(file, shell_user()))


@cli.command("restore", help=say("help.restore"))
def restore_backup(file: Path) -> None:
    families = registry.families()
    builtin = {registry.pretrained(each).manifest.data_digest for each in families.values()}
    copied = restore(file, families, builtin, shell_user())
    live.refresh()
    _report(say("cli.restored", path=file), copied)


def _report(done: str, copied: Copied) -> None:
    print(done, say("cli.versions_in_it", versions=copied.versions))
    for remark in dict.fromkeys([*copied.notes, *copied.losses]):
        print(printable(str(remark)), file=sys.stderr)
    raise typer.Exit(1 if copied.losses else 0)
