"""`vinoscope train`."""

from typing import Annotated, Any

import typer

from data.errors import InputError
from models import training
from models.bundle import pretrained_path
from models.family import Family
from service import registry
from service.cli import cli


@cli.command()
def train(
    family: Annotated[str | None, typer.Argument(help="One family; default: all.")] = None,
    pretrained: Annotated[
        bool, typer.Option("--pretrained", help="Rebuild the bundles that ship with Vinoscope.")
    ] = False,
) -> None:
    """Train a model."""
    families = registry.families()
    if not pretrained:
        raise typer.BadParameter("Give --pretrained.")
    if family and family not in families:
        raise typer.BadParameter(f"The families are {', '.join(families)}.")
    skipped = [
        each.name
        for each in ([families[family]] if family else families.values())
        if not _rebuild(each)
    ]
    if skipped:
        raise InputError(
            f"Left as they were, for want of the reference table: {', '.join(skipped)}. "
            "Run `vinoscope reference download` first."
        )


def _rebuild(family: Family[Any]) -> bool:
    from rich.progress import Progress

    if (wines := registry.builtin_wines(family)) is None:
        return False
    with Progress(transient=True) as bar:
        task = bar.add_task(family.name, total=1)
        content = training.train(
            family,
            wines,
            progress=lambda share, step: bar.update(task, completed=share, description=step),
        )
    pretrained_path(family).write_bytes(content)
    print(f"{family.name}: {len(wines):,} wines, {len(content) / 1000:,.0f} kB")
    return True
