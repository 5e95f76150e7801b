"""The papers' figures beside ours."""

from collections import Counter
from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from components.blocks import answer, card, folded
from components.figure import MUTED, SURFACE, Figure, axis, faded, figure, series_colour
from components.studies.sources import PAPERS, Source
from components.table import Column, table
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
        f"{tally[Agreement.SAME]} of {checked} figures reproduce to the last digit",
        f"Another {tally[Agreement.CLOSE]} come close where a paper omits a seed or a setting, "
        f"and {tally[Agreement.DIFFERS]} differ. {tally[Agreement.UNCHECKED]} more need data that "
        "is not public.",
        "A difference is no verdict on a paper: the mistake may be ours. To check for yourself, "
        "run “vinoscope reproduce”.",
    )


def tally_figure(found: Reproduction) -> Figure:
    """A bar a paper."""
    counts = Counter((section.paper, each.agreement) for section, each in found.findings)
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": agreement.label,
            "y": [source.name for source in PAPERS.values()],
            "x": [counts[paper, agreement] for paper in PAPERS],
            "marker": {"color": colour, "line": {"color": SURFACE, "width": 1.5}},
        }
        for agreement, colour in _COLOURS.items()
    ]
    return figure(
        bars,
        barmode="stack",
        xaxis=axis("Figures"),
        yaxis={"autorange": "reversed", "ticksuffix": " "},
        legend={"traceorder": "normal", "x": 1, "xanchor": "right"},
    )


def findings_table(title: str, findings: Sequence[Finding]) -> Component:
    """Some figures, each with our figure and any reason."""
    rows = [
        [
            str(each.figure),
            each.printed,
            each.ours_printed,
            each.agreement.label,
            str(each.note),
        ]
        for each in findings
    ]
    heads: list[Column | str] = [
        "Figure",
        Column("Published", 0),
        Column("Ours", 0),
        "Agreement",
        "Why",
    ]
    return html.Div(table(title, heads, rows), className="findings")


def citations(title: str, sources: Sequence[Source]) -> Component:
    """Sources under their short names."""
    entries = [
        part
        for each in sources
        for part in (
            html.Dt(each.name),
            html.Dd([each.text, " ", html.A(each.link, href=each.link) if each.link else None]),
        )
    ]
    return card(html.Dl(entries, className="citations"), title=title)


def method() -> Component:
    """How agreement is judged."""
    return folded(
        "How agreement is judged",
        "Same: our figure rounds to the digits that the paper prints.",
        "Close: the paper omits something that the figure rests on. Where that is a model's "
        "settings, the two are within 0.02. Where it is the seed of a split, the paper's figure "
        "lies within the range that holds 95 % of our splits, or, for a spread over splits, "
        "within a fifth of ours. All else differs.",
        "We chose which figures to check, and took care to include those that we knew to differ. "
        "The counts are therefore no measure of a paper's quality.",
    )
