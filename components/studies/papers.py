"""The papers' figures beside ours."""

from collections import Counter
from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from components.blocks import answer, card, folded
from components.figure import MUTED, SURFACE, Figure, axis, faded, figure, series_colour
from components.studies.sources import PAPERS, Source
from components.table import Column, table
from data.messages import say
from models.studies.papers.figures import Agreement, Finding, Reproduction

_COLOURS = {
    Agreement.SAME: series_colour(0),
    Agreement.CLOSE: series_colour(4),
    Agreement.DIFFERS: series_colour(5),
    Agreement.UNCHECKED: faded(MUTED, 0.35),
}


def overall(found: Reproduction) -> Component:
    """The page's answer."""
    tally = found.tally
    checked = tally.total() - tally[Agreement.UNCHECKED]
    return answer(
        say("papers.headline", count=tally[Agreement.SAME], checked=checked),
        say(
            "papers.rest",
            close=tally[Agreement.CLOSE],
            differing=tally[Agreement.DIFFERS],
            unchecked=tally[Agreement.UNCHECKED],
        ),
        say("papers.no_verdict"),
    )


def tally_figure(found: Reproduction) -> Figure:
    """A bar a paper."""
    counts = Counter((section.paper, each.agreement) for section, each in found.findings)
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": agreement.label,
            "y": [str(source.name) for source in PAPERS.values()],
            "x": [counts[paper, agreement] for paper in PAPERS],
            "marker": {"color": colour, "line": {"color": SURFACE, "width": 1.5}},
        }
        for agreement, colour in _COLOURS.items()
    ]
    return figure(
        bars,
        barmode="stack",
        xaxis=axis(say("papers.figures")),
        yaxis={"autorange": "reversed", "ticksuffix": " "},
        legend={"traceorder": "normal", "x": 1, "xanchor": "right"},
    )


def findings_table(title: str, findings: Sequence[Finding]) -> Component:
    """Some figures, each with our figure and any reason."""
    rows = [
        [str(each.figure), *each.both_printed, each.agreement.label, str(each.note)]
        for each in findings
    ]
    heads: list[Column | str] = [
        say("papers.figure"),
        Column(say("column.published"), 0),
        Column(say("papers.ours"), 0),
        say("papers.agreement"),
        say("papers.why"),
    ]
    return html.Div(table(title, heads, rows), className="findings")


def citations(title: str, sources: Sequence[Source]) -> Component:
    """Sources under their short names."""
    entries = [
        part
        for each in sources
        for part in (
            html.Dt(str(each.name)),
            html.Dd(
                [str(each.text), " ", html.A(each.link, href=each.link) if each.link else None]
            ),
        )
    ]
    return card(html.Dl(entries, className="citations"), title=title)


def method() -> Component:
    """How agreement is judged."""
    return folded(
        say("papers.how"),
        say("papers.method.same"),
        say("papers.method.close"),
        say("papers.method.choice"),
    )
