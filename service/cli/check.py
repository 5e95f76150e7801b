"""`vinoscope check`."""

from typing import Annotated

import typer

from data.lab import CONDITIONS, LAB
from data.numbers import format_probability
from data.styles import STYLES
from service.check import CheckedSample, CheckReply, check_samples
from service.cli import cli
from service.cli.output import AsJson, finish, print_table, printable


@cli.command()
def check(
    lab: Annotated[tuple[str, str, str], typer.Option(metavar="L A B", help="L*, a* and b*.")],
    as_json: AsJson = False,
) -> None:
    """Say whether a wine looks like a blanc de noir."""
    sample = {axis.key: text for axis, text in zip(LAB, lab, strict=True)}
    finish(check_samples([sample]), as_json, _show)


def _show(reply: CheckReply) -> None:
    styles = [style.label.capitalize() for style in STYLES]
    header = ["Sample", *(axis.label for axis in LAB), "Verdict", *styles, "Paper's SVM"]
    print_table(header, map(_row, reply.samples))
    for sample in reply.samples:
        for warning in sample.warnings:
            print(printable(f"{sample.name}: {warning}"))
    if reply.samples:
        print(f"\n{CONDITIONS}. Model {reply.model}. This is no official ruling.")


def _row(sample: CheckedSample) -> list[str]:
    chances = sample.probabilities
    return [
        sample.name,
        *(axis.format(getattr(sample, axis.key)) for axis in LAB),
        sample.verdict.label,
        *(format_probability(chances[style]) if chances else "" for style in STYLES),
        {True: "yes", False: "no", None: ""}[sample.published_svm],
    ]
