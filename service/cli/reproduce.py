"""`vinoscope reproduce`."""

from importlib import metadata

from data.messages import Message, say
from models.studies.papers.figures import Agreement, Finding, Reproduction, Section
from service.cli import cli
from service.cli.output import AsJson, print_reply, print_table
from service.cli.progress import shown_progress
from service.registry import reference
from service.tools.replies import Reply, Schema


class ReproducedFigure(Schema):
    """`ours` and `agrees` are None where the data is not at hand."""

    paper: str
    figure: str
    published: float
    ours: float | None
    agrees: bool | None
    agreement: Agreement
    note: str


class ReproduceReply(Reply):
    """No stored model answers, so `model` names the library that fitted them anew."""

    figures: list[ReproducedFigure]


@cli.command(help=say("help.reproduce"))
def reproduce(as_json: AsJson = False) -> None:
    from models.studies.papers import fit

    with shown_progress(Message("job.reproducing")) as progress:
        found = fit.reproduce(reference.load(), progress)
    reply = ReproduceReply(
        model=f"scikit-learn {metadata.version('scikit-learn')}",
        figures=[_figure(*each) for each in found.findings],
    )
    print_reply(reply, as_json, lambda _: _show(found))


def _figure(section: Section, finding: Finding) -> ReproducedFigure:
    return ReproducedFigure(
        paper=section.paper,
        figure=str(finding.figure),
        published=float(finding.printed),
        ours=finding.ours,
        agrees=finding.agreement.agrees,
        agreement=finding.agreement,
        note=str(finding.note),
    )


def _show(found: Reproduction) -> None:
    """A table a section, with its reasons as footnotes so that the lines stay short."""
    for section, findings in found.sections.items():
        notes = list(dict.fromkeys(str(each.note) for each in findings if str(each.note)))
        marks = {note: f" [{number}]" for number, note in enumerate(notes, start=1)}
        rows = [
            [
                str(f.figure),
                *f.both_printed,
                f.agreement.label + marks.get(str(f.note), ""),
            ]
            for f in findings
        ]
        heads = section.label, say("column.published"), say("papers.ours"), say("papers.agreement")
        print_table(heads, rows)
        print("".join(f"{mark} {note}\n" for note, mark in marks.items()))
    tally = {each.name.lower(): found.tally[each] for each in Agreement}
    print(say("cli.tally", total=len(found.findings), **tally))
