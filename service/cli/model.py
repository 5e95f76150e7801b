"""`vinoscope model`: a model's versions."""

from pathlib import Path
from typing import Annotated, Any

import typer

from data.disk import reading_from, writing_to
from data.limits import UNPACKED_BYTES
from data.messages import say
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

Wine = Annotated[WineType | None, typer.Option(help=say("help.model.wine"))]
Name = Annotated[str, typer.Argument(help=say("help.model.name"))]
VersionName = Annotated[str, typer.Argument(help=say("help.model.version"))]

commands = typer.Typer(help=say("help.model"), no_args_is_help=True)
cli.add_typer(commands, name="model")


def chosen_families(name: str, wine: WineType | None) -> list[Family[Any]]:
    """The family of this name, or its red and its white one, in that order."""
    known = registry.families()
    names = [f"{name}-{wine}"] if wine else [name, *(f"{name}-{each}" for each in WineType)]
    if not (found := [known[each] for each in names if each in known]):
        raise typer.BadParameter(say("model.no_family", name=names[0], names=list(known)))
    return found


def print_comparison(family: Family[Any], version: str) -> None:
    """A version beside the active one."""
    candidate, active = versions.bundle(family, version).require_real(), registry.active(family)
    comparison = Comparison.of(candidate, active)
    if comparison.size:
        print(say("comparison.on_new_wines", count=comparison.size) + ":")
        rows = metric_rows(comparison.candidate, comparison.active)
    else:
        if comparison.why_none:
            print(comparison.why_none)
        print(say("comparison.on_own_wines") + ":")
        rows = metric_rows(candidate.manifest.metrics, active.manifest.metrics)
    in_use = say("cli.active_version", version=active.version)
    print_table(["", candidate.version, in_use, say("comparison.better")], rows)


@commands.command("list", help=say("help.model.list"))
def list_versions() -> None:
    rows = []
    for family in registry.families().values():
        stored = [
            (v.name, v.when, v.who, str(v.source), say("cli.public") * v.public)
            for v in versions.listed(family)
        ]
        shipped = registry.pretrained(family).version, "", "", say("source.builtin"), ""
        active = registry.active_version(family)
        for name, *rest in (*stored, shipped):
            rows.append([family.name, name, say("cli.active") if name == active else "", *rest])
    print_table(
        [
            say("column.model"),
            say("cli.version"),
            "",
            say("cli.made"),
            say("cli.by"),
            say("cli.from"),
            say("cli.its_wines"),
        ],
        rows,
    )


@commands.command(help=say("help.model.compare"))
def compare(name: Name, version: VersionName, wine: Wine = None) -> None:
    print_comparison(chosen_families(name, wine)[0], version)


@commands.command(help=say("help.model.activate"))
def activate(name: Name, version: VersionName, wine: Wine = None) -> None:
    family = chosen_families(name, wine)[0]
    print(say("cli.activated", version=versions.activate(family, version, shell_user())))


@commands.command(help=say("help.model.export"))
def export(name: Name, version: VersionName, file: Path, wine: Wine = None) -> None:
    content = versions.content(chosen_families(name, wine)[0], version)
    with writing_to(file), file.open("xb") as output:
        output.write(content)
    print(say("cli.wrote", path=file))


@commands.command("import", help=say("help.model.import"))
def import_file(name: Name, file: Path, wine: Wine = None) -> None:
    family = chosen_families(name, wine)[0]
    with reading_from(file), file.open("rb") as bundle:
        content = bundle.read(UNPACKED_BYTES)  # One that is too large for Admin can come in here.
    print(say("cli.imported", version=import_bundle(family, file.name, content, shell_user())))


@commands.command("history", help=say("help.model.history"))
def show_history() -> None:
    heads = say("history.when"), say("history.who"), say("history.what")
    print_table(heads, [(each.when, each.who, str(each.what)) for each in history.latest()])
