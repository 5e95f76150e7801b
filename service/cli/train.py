"""`vinoscope train`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from data.dataset import Dataset
from data.errors import InputError, UnavailableError
from data.messages import Message, say
from data.uploads import Upload
from models import training
from models.bundle import pretrained_path
from models.family import Family, TrainingSettings
from service import registry
from service.cli import cli
from service.cli.admin import shell_user
from service.cli.model import Wine, chosen_families, print_comparison
from service.cli.options import wrong_call
from service.cli.output import printable
from service.cli.progress import shown_progress
from service.registry import versions
from service.retraining import training_set
from service.retraining.options import DEFAULT_HOLD_BACK, MOST_HOLD_BACK, parse_settings
from service.retraining.preview import Preview
from service.store import uploads


@cli.command(help=say("help.train"))
def train(
    name: Annotated[str | None, typer.Argument(help=say("help.train.name"))] = None,
    wine: Wine = None,
    data: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help=say("help.train.data"))
    ] = None,
    add: Annotated[bool, typer.Option("--add", help=say("help.train.add"))] = False,
    hold_back: Annotated[
        float, typer.Option(min=0, max=MOST_HOLD_BACK, help=say("help.train.hold_back"))
    ] = DEFAULT_HOLD_BACK,
    setting: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help=say("help.train.set"))
    ] = None,
    activate: Annotated[bool, typer.Option("--activate", help=say("help.train.activate"))] = False,
    pretrained: Annotated[
        bool, typer.Option("--pretrained", help=say("help.train.pretrained"))
    ] = False,
) -> None:
    if pretrained:
        if data or add or setting or activate:
            raise typer.BadParameter(say("cli.pretrained_alone"))
        _rebuild(chosen_families(name, wine) if name else list(registry.families().values()))
        return
    if name is None:
        raise typer.BadParameter(say("cli.name_a_model"))
    if add and not data:
        raise typer.BadParameter(say("cli.add_needs_data"))
    family = chosen_families(name, wine)[0]
    with wrong_call():
        settings = parse_settings(family, dict(each.partition("=")[::2] for each in setting or []))
    _retrain(family, settings, data or [], add=add, hold_back=hold_back, activate=activate)


def _retrain(
    family: Family[Any],
    settings: TrainingSettings,
    files: list[Path],
    *,
    add: bool,
    hold_back: float,
    activate: bool,
) -> None:
    who, tables, refused = shell_user(), [], []
    if files:
        preview = Preview.of(family, [Upload.from_path(file) for file in files])
        for problem in (refused := preview.refused):
            print(printable(str(problem)), file=sys.stderr)
        preview.require_usable(with_builtin=add)
        tables = [(preview.name, preview.wines)]
    if family.study_of:
        chosen = training_set.for_study(family)
    else:
        chosen = training_set.assemble(family, tables, add or not files, hold_back)
    content = _fit(family, chosen.wines, settings)
    for name, wines in tables:
        uploads.add(family, name, wines, with_builtin=add, who=who)
    row = versions.new_row(family, content, chosen.wines, chosen.source, who)
    version = versions.add(row)
    trained = say(
        "cli.trained",
        family=family.name,
        version=version,
        wines=len(chosen.wines),
        source=chosen.source,
    )
    print(trained, end="\n\n")
    if chosen.wines.simulated:
        print(say("bundle.simulated"), file=sys.stderr)
        raise typer.Exit(1 if refused or activate else 0)
    try:
        print_comparison(family, version)
    except UnavailableError as error:  # The active version is damaged, and this may replace it.
        print(error, file=sys.stderr)
    print()
    if activate:
        print(say("cli.activated", version=versions.activate(family, version, who)))
    else:
        print(say("cli.how_to_activate", family=family.name, version=version))
    raise typer.Exit(1 if refused else 0)


def _rebuild(families: list[Family[Any]]) -> None:
    skipped = []
    for family in families:
        if (wines := registry.builtin_wines(family)) is None:
            skipped.append(family.name)
            continue
        content = _fit(family, wines, family.settings_type())
        pretrained_path(family).write_bytes(content)
        print(
            say(
                "cli.rebuilt", family=family.name, wines=len(wines), size=round(len(content) / 1000)
            )
        )
    if skipped:
        raise InputError("reference.needed_to_rebuild", names=skipped)


def _fit(family: Family[Any], wines: Dataset, settings: TrainingSettings) -> bytes:
    with shown_progress(Message("job.training", count=len(wines))) as progress:
        return training.train(family, wines, settings, progress)
