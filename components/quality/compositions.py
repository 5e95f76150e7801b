"""What a search found, and how far to believe it."""

import math

from dash import html
from dash.development.base_component import Component

from components.blocks import answer, card, columns, folded, note
from components.controls import toolbar
from components.figure import (
    ACCENT,
    INK,
    MUTED,
    RULE,
    Figure,
    axis,
    figure,
    level,
    rounded,
    upright,
)
from components.quality.score_card import limit_warnings
from components.quality.settings import short_name, wine_link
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
from models.quality.search import SearchResult
from models.quality.uncertainty import format_range


def search_card(found: SearchResult, first: Appraisal, target: float, caveat: str) -> Component:
    """The optimiser's answer."""
    doubt = say("search.doubt", share=math.floor(100 * first.share_nearer) / 100)
    if found.reached:
        return answer(_promise(first), f"{say('search.reached', target=target)} {doubt}", caveat)
    blocks = [
        html.Li(say("search.obstacle", limit=each.name, score=each.score_without))
        for each in found.obstacles
    ]
    return answer(
        _promise(first, is_reached=False),
        f"{say('search.out_of_reach', target=target, best=first.score)} {doubt}",
        html.Ul(blocks) if blocks else say("search.no_obstacle"),
        caveat,
        tone="caution",
    )


def grid_card(found: GridSearch, first: Appraisal, target: float, caveat: str) -> Component:
    """The grid's answer."""
    if not found.passing:
        none = say("search.grid_none", points=found.points, target=target)
        return answer(_promise(first, is_reached=False), none, caveat, tone="caution")
    return answer(
        _promise(first),
        say("search.grid_passing", count=found.passing, points=found.points, target=target),
        say("search.grid_possible", possible=found.possible),
        caveat,
    )


def _promise(first: Appraisal, *, is_reached: bool = True) -> str:
    """A score that misses the target is rounded down, so that it does not seem to meet it."""
    promised = first.score if is_reached else math.floor(10 * first.score) / 10
    return say("search.promise", promised=promised, expected=first.others[Scorer.BEST])


def composition_table(found: list[Appraisal], cloud: Cloud) -> Component:
    """The results side by side, in lab units."""
    wines = [*(each.values for each in found), cloud.median]
    marks = ["" if column in cloud.columns else "\u00a0*" for column in range(len(CHEMISTRY))]
    return table(
        say("search.compositions"),
        [
            say("column.measurement"),
            *(Column(str(each.label), 0) for each in found),
            Column(say("preset.median"), 0),
        ],
        [
            (measurement.title + mark, *(format_value(measurement, each) for each in values))
            for measurement, mark, *values in zip(CHEMISTRY, marks, *wines, strict=True)
        ],
        note=say("search.not_in_equation") if any(marks) else None,
    )


def appraisal_cards(found: list[Appraisal], wine: WineType, kind: Scorer) -> Component:
    """A card for each result."""
    return columns(*(_appraisal(each, wine, kind) for each in found), least_rem=15)


def frontier_figure(
    curve: FloatArray, cloud: Cloud, found: list[Appraisal], target: float
) -> Figure:
    """The best score against the distance from real wines, with the results on it."""
    best = {"x": rounded(curve[:, 0]), "y": rounded(curve[:, 1]), "name": say("search.best_score")}
    results = {
        "x": rounded([each.distance for each in found]),
        "y": rounded([each.score for each in found]),
        "text": [str(each.label) for each in found],
        "mode": "markers",
        "marker": {"color": INK, "size": 8, "symbol": "diamond"},
        "name": say("search.results"),
    }
    aim = level(target, color=MUTED, dash="dot", width=1)
    shapes = [
        aim | {"label": {"text": say("search.target"), "textposition": "start", "yanchor": "top"}}
    ]
    for share in (0.5, 0.95, 0.99):
        label = {"text": format_percent(share), "textposition": "start", "textangle": 0}
        label |= {"xanchor": "right", "yanchor": "bottom"}
        shapes.append(upright(cloud.radius(share), color=RULE) | {"layer": "below", "label": label})
    return figure(
        [best | {"mode": "lines", "line": {"color": ACCENT, "width": 2.5}}, results],
        xaxis=axis(say("search.distance"), showgrid=False, rangemode="tozero"),
        yaxis=axis(say("surfaces.by_equation")),
        shapes=shapes,
    )


def papers_card(paper: PapersWine) -> Component:
    """The paper's own wine, and why it is wrong."""
    listed = [
        html.Div([html.Dt(each.title), html.Dd(format_number(value, max(each.decimals, 1)))])
        for each, value in zip(CHEMISTRY, paper.values, strict=True)
        if not math.isnan(value)
    ]
    return folded(
        say("search.papers_wine"),
        html.Dl(listed, className="figures"),
        html.P(
            say(
                "search.papers_wine_wrong",
                score=paper.score,
                published=paper.logged_twice,
                free=paper.values[FREE],
                total=paper.values[TOTAL],
            )
        ),
        wine_link(
            say("search.see_on_surfaces"),
            "/surfaces",
            paper.completed,
            WineType.RED,
            Scorer.PUBLISHED,
        ),
    )


def _appraisal(each: Appraisal, wine: WineType, kind: Scorer) -> Component:
    perturbed = [format_number(score, 2) for score in each.perturbed]
    facts = {
        say("column.score"): format_number(each.score, 2),
        say("score.interval"): format_range(each.low, each.high),
        say("search.perturbed"): say("names.all", names=perturbed),
    } | {short_name(other): format_number(score, 2) for other, score in each.others.items()}
    rows = [part for name, text in facts.items() for part in (html.Dt(name), html.Dd(text))]
    for real in each.nearest:
        opened = wine_link(real.name, "/score", real.values, wine, kind)
        rows += [
            html.Dt([say("search.near"), " ", opened]),
            html.Dd(say("search.tasted", score=real.score)),
        ]
    pages = {"/surfaces": say("search.to_surfaces")}
    if can_exist(each.values):
        pages["/score"] = say("search.to_score")
    links = [
        wine_link(n, path, each.values, wine, kind, className="button") for path, n in pages.items()
    ]
    return card(
        html.Dl(rows, className="facts"),
        None if can_exist(each.values) else note(say("search.cannot_exist")),
        *map(note, limit_warnings(wine, each.values)),
        toolbar(*links),
        title=str(each.label),
    )
