"""What `/score` adds to the batch."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from dash import Input, html
from dash.development.base_component import Component

from components.batch.layout import batch, batch_tools, connect, drop_zone, folder_button
from components.batch.tally import Tally, counts_and_exports, summarise
from components.blocks import answer, note
from components.controls import action_button, choice
from components.notice import notice
from components.scripts import Script
from data.chemistry import CHEMISTRY
from data.grades import GRADES
from data.limits import TABLE_ROWS
from data.messages import say
from data.wine_quality import WineType

_SCRIPT, _TYPES = Script("quality/batch.js"), "score-types"


def connect_batch(exports: Sequence[str], equation: str, wine: str) -> None:
    """Have the batch follow the form's choices of equation and type."""
    connect("score", _SCRIPT, Input(equation, "value"), Input(wine, "value"))
    summarise("score", lambda tally: [_answer(tally, exports), *_cautions(tally), *_gaps(tally)])
    _SCRIPT.callback("chooseTypes", Input(_TYPES, "value"), prevent_initial_call=True)


def score_upload() -> Component:
    """The batch's drop zone, for the top of the page, and the way down to a filled batch."""
    down = action_button(
        say("score.to_batch"), _SCRIPT.action("showBatch"), "batch-filled", hidden=True
    )
    zone = drop_zone(say("score.many"), say("score.drop_hint"))
    return html.Div([zone, folder_button(), down], id="score-upload")


def score_batch(config: Mapping[str, Any]) -> Component:
    """The batch, without its drop zone."""
    types = {"own": say("score.own_types")} | {w: say("score.only", wine=w) for w in WineType}
    typing = html.Div(
        choice(_TYPES, say("score.types"), types, "own"), className="batch-filled", hidden=True
    )
    return batch(
        config,
        html.Div([typing, batch_tools(TABLE_ROWS)], className="intake"),
        hint=say("score.hint"),
        open=say("batch.open"),
        openOf=say("score.open_of", name="{name}"),
        pastLimit=say("score.past_limit"),
        outside=say("score.outside_mark"),
    )


def _answer(tally: Tally, exports: Sequence[str]) -> Component:
    counts = [(grade.label, tally.count(f"grade:{grade}")) for grade in GRADES]
    counts.append((say("score.no_grade"), tally.count("too_little")))
    assumed = [
        html.P(
            html.Strong(say("score.assumed_here", count=wines.count, wine=wine, names=wines.listed))
        )
        for wine in WineType
        if (wines := tally.marks.get(f"assumed:{wine}"))
    ]
    return answer(
        say("score.scored", count=tally.wines - tally.count("too_little")),
        *assumed,
        counts_and_exports(counts, exports),
        note(say("score.by_models", models=list(tally.of_kind("model")))),
    )


def _cautions(tally: Tally) -> Iterator[Component]:
    if wines := tally.marks.get("past_limit"):
        yield notice(say("score.past_limits", names=wines.listed), tone="caution")
    if wines := tally.marks.get("outside"):
        yield notice(say("score.outside_of", count=wines.count, names=wines.listed), tone="caution")


def _gaps(tally: Tally) -> Iterator[Component]:
    if wines := tally.marks.get("too_little"):
        yield notice(say("score.too_little_of", names=wines.listed), tone="caution")
    labels = {each.key: each.name for each in CHEMISTRY}
    missing = [label for key, label in labels.items() if tally.count(f"missing:{key}")]
    if telling := {k: each for k, each in tally.of_kind("next").items() if k in labels}:
        count, commonest = sum(each.count for each in telling.values()), next(iter(telling))
        yield notice(say("score.gaps_of", count=count, names=missing, next=labels[commonest]))
