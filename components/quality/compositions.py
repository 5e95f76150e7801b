"""What a search found, and how far to believe it."""

import math

from dash import html
from dash.development.base_component import Component

from components.blocks import answer, card, columns, note
from components.controls import toolbar
from components.figure import ACCENT, INK, MUTED, RULE, Figure, axis, figure, rounded
from components.quality.score_card import limit_warnings
from components.quality.settings import wine_link
from components.table import Column, table
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, FREE, TOTAL, can_exist, format_value
from data.messages import say
from data.messages.numbers import format_number, format_percent
from data.wine_quality import WineType
from models.quality.appraisal import Appraisal
from models.quality.cloud import Cloud
from models.quality.grid import GridSearch
from models.quality.papers_wine import PapersWine
from models.quality.scorers import Scorer
from models.quality.search import Search
from models.quality.uncertainty import format_range


def search_card(found: Search, first: Appraisal, target: float, caveat: str) -> Component:
    """The optimiser's answer."""
    nearer = format_percent(math.floor(100 * first.share_nearer) / 100)
    doubt = (
        f"It is further out than {nearer} of real wines, and our most accurate model gives "
        f"it {first.others[Scorer.BEST]:.1f}."
    )
    if found.reached:
        headline = f"A wine that can exist reaches {target:g}, in theory"
        return answer(headline, f"Below is the most ordinary one. {doubt}", caveat)
    blocks = [
        html.Li(say("search.obstacle", limit=each.name, score=each.score_without))
        for each in found.obstacles
    ]
    return answer(
        f"{target:g} is out of reach: the best is {format_number(first.score, 2)}",
        html.Ul(blocks) if blocks else "No one limit blocks it: lifting any of them gains nothing.",
        doubt,
        caveat,
        tone="caution",
    )


def grid_card(found: GridSearch, target: float, caveat: str) -> Component:
    """The grid's answer."""
    if not found.passing:
        headline = f"None of {found.points:,} grid points scores over {target:g}"
        return answer(headline, "Below is the highest.", caveat, tone="caution")
    return answer(
        f"{found.passing:,} of {found.points:,} grid points score over {target:g}",
        f"{found.possible:,} of those could exist, with free SO₂ at most total SO₂. The grid takes "
        "no account of which values occur together in real wines.",
        caveat,
    )


def composition_table(found: list[Appraisal], cloud: Cloud) -> Component:
    """The results side by side, in lab units."""
    wines = [*(each.values for each in found), cloud.median]
    marks = ["" if column in cloud.columns else "\u00a0*" for column in range(len(CHEMISTRY))]
    return table(
        "Compositions",
        ["Measurement", *(Column(str(each.label), 0) for each in found), Column("Median wine", 0)],
        [
            (measurement.title + mark, *(format_value(measurement, each) for each in values))
            for measurement, mark, *values in zip(CHEMISTRY, marks, *wines, strict=True)
        ],
        note="* Not in this equation, so given its likeliest value." if any(marks) else None,
    )


def appraisal_cards(found: list[Appraisal], wine: WineType, kind: Scorer) -> Component:
    """A card for each result."""
    return columns(*(_appraisal(each, wine, kind) for each in found), least_rem=15)


def frontier_figure(
    curve: FloatArray, cloud: Cloud, found: list[Appraisal], target: float
) -> Figure:
    """The best score against the distance from real wines, with the results on it."""
    best = {"x": rounded(curve[:, 0]), "y": rounded(curve[:, 1]), "name": "Best score"}
    results = {
        "x": rounded([each.distance for each in found]),
        "y": rounded([each.score for each in found]),
        "text": [str(each.label) for each in found],
        "mode": "markers",
        "marker": {"color": INK, "size": 8, "symbol": "diamond"},
        "name": "Results",
    }
    aim = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": target, "y1": target}
    aim |= {"line": {"color": MUTED, "dash": "dot", "width": 1}}
    shapes = [aim | {"label": {"text": "Target", "textposition": "start", "yanchor": "top"}}]
    for share in (0.5, 0.95, 0.99):
        at = {"type": "line", "x0": cloud.radius(share), "x1": cloud.radius(share)}
        label = {"text": format_percent(share), "textposition": "start", "textangle": 0}
        upright = {"yref": "paper", "y0": 0, "y1": 1, "layer": "below", "line": {"color": RULE}}
        shapes.append(at | upright | {"label": label | {"xanchor": "left", "yanchor": "bottom"}})
    return figure(
        [best | {"mode": "lines", "line": {"color": ACCENT, "width": 2.5}}, results],
        xaxis=axis("Mahalanobis distance from real wines", showgrid=False, rangemode="tozero"),
        yaxis=axis("Score by the equation"),
        shapes=shapes,
    )


def papers_card(paper: PapersWine) -> Component:
    """The paper's own wine, and why it is wrong."""
    listed = [
        html.Div([html.Dt(each.title), html.Dd(format_number(value, max(each.decimals, 1)))])
        for each, value in zip(CHEMISTRY, paper.values, strict=True)
        if not math.isnan(value)
    ]
    return card(
        html.Dl(listed, className="figures"),
        html.P(
            f"It scores {paper.score:.2f}, and reaches the published {paper.logged_twice:.2f} only "
            "if the logarithm of its values is taken twice. Nor can it exist: it has "
            f"{paper.values[FREE]:.0f} mg/L of free SO₂ in {paper.values[TOTAL]:.1f} mg/L of total."
        ),
        wine_link(
            "See it on Surfaces", "/surfaces", paper.completed, WineType.RED, Scorer.PUBLISHED
        ),
        title="The paper's own red wine",
    )


def _appraisal(each: Appraisal, wine: WineType, kind: Scorer) -> Component:
    facts = {
        "Score": format_number(each.score, 2),
        "90 % interval": format_range(each.low, each.high),
        "All values −5 %, +5 %": ", ".join(format_number(score, 2) for score in each.perturbed),
    } | {
        other.label.capitalize().removesuffix(" equation"): format_number(score, 2)
        for other, score in each.others.items()
    }
    rows = [part for name, text in facts.items() for part in (html.Dt(name), html.Dd(text))]
    for real in each.nearest:
        opened = wine_link(real.name, "/score", real.values, wine, kind)
        rows += [html.Dt(["Near: ", opened]), html.Dd(f"tasted {real.score:g}")]
    pages = {"/surfaces": "Surfaces"} | ({"/score": "Score"} if can_exist(each.values) else {})
    links = [
        wine_link(n, path, each.values, wine, kind, className="button") for path, n in pages.items()
    ]
    return card(
        html.Dl(rows, className="facts"),
        None if can_exist(each.values) else note("It cannot exist: free SO₂ is above total."),
        *map(note, limit_warnings(wine, each.values)),
        toolbar(*links),
        title=str(each.label),
    )
