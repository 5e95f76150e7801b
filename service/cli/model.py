"""`vinoscope model`: a model's versions."""

from pathlib import Path
from typing import Annotated, Any

import typer

from data.errors import InputError
from data.limits import UNPACKED_BYTES
from data.wine_quality import WineType
from models.family import Family
from service import registry
from service.cli import cli
from service.cli.admin import shell_user
from service.cli.output import print_table
from service.registry import versions
from service.retraining.actions import import_bundle
from service.retraining.comparison import Comparison
from service.retraining.metrics import metric_rows
from service.store import history

Wine = Annotated[WineType | None, typer.Option(help="For quality and its studies. Default: red.")]
Name = Annotated[str, typer.Argument(help="As `vinoscope model list` names it.")]
VersionName = Annotated[str, typer.Argument(help="A version, or `pretrained`.")]

commands = typer.Typer(help="List, compare, activate and move versions.", no_args_is_help=True)
cli.add_typer(commands, name="model")


def chosen_families(name: str, wine: WineType | None) -> list[Family[Any]]:
    """The family of this name, or its red and its white one, in that order."""
    known = registry.families()
    names = [f"{name}-{wine}"] if wine else [name, *(f"{name}-{each}" for each in WineType)]
    if not (found := [known[each] for each in names if each in known]):
        raise typer.BadParameter(f"There is no {names[0]}. The models are {', '.join(known)}.")
    return found


def print_comparison(family: Family[Any], version: str) -> None:
    """A version beside the active one."""
    candidate, active = versions.bundle(family, version), registry.active(family)
    comparison = Comparison.of(candidate, active)
    if comparison.size:
        print(f"On {comparison.size:,} wines that neither was fitted on:")
        rows = metric_rows(comparison.candidate, comparison.active)
    else:
        print(f"{comparison.why_none}\nEach cross-validated on its own wines:".strip())
        rows = metric_rows(candidate.manifest.metrics, active.manifest.metrics)
    print_table(["", candidate.version, f"{active.version} (active)", "Better is"], rows)


@commands.command("list")
def list_versions() -> None:
    """List every model's versions."""
    rows = []
    for family in registry.families().values():
        stored = [
            (v.name, v.when, v.who, str(v.source), "public" * v.public)
            for v in versions.listed(family)
        ]
        shipped = registry.pretrained(family).version, "", "", "the built-in wines", ""
        active = versions.active_name(family)
        for name, *rest in (*stored, shipped):
            rows.append([family.name, name, "active" if name == active else "", *rest])
    print_table(["Model", "Version", "", "Made", "By", "From", "Its wines"], rows)


@commands.command()
def compare(name: Name, version: VersionName, wine: Wine = None) -> None:
    """Show a version beside the active one."""
    print_comparison(chosen_families(name, wine)[0], version)


@commands.command()
def activate(name: Name, version: VersionName, wine: Wine = None) -> None:
    """Put a version to use in every running server."""
    family = chosen_families(name, wine)[0]
    print(f"{versions.activate(family, version, shell_user())} is now active.")


@commands.command()
def export(name: Name, version: VersionName, file: Path, wine: Wine = None) -> None:
    """Write a version's bundle to a new file. It may hold some of the wines' values."""
    content = versions.content(chosen_families(name, wine)[0], version)
    try:
        with file.open("xb") as output:
            output.write(content)
    except OSError as error:
        raise InputError("file.unwritable", path=file, cause=error.strerror) from error
    print(f"Wrote {file}.")


@commands.command("import")
def import_file(name: Name, file: Path, wine: Wine = None) -> None:
    """Check a bundle, and store it as a candidate."""
    family = chosen_families(name, wine)[0]
    try:
        with file.open("rb") as bundle:  # One that is too large for Admin can come in here.
            content = bundle.read(UNPACKED_BYTES)
    except OSError as error:
        raise InputError("file.unreadable", path=file, cause=error.strerror) from error
    print(f"Imported {import_bundle(family, file.name, content, shell_user())}.")


@commands.command("history")
def show_history() -> None:
    """List who did what, and when."""
    print_table(["When", "Who", "What"], [(e.when, e.who, str(e.what)) for e in history.latest()])
