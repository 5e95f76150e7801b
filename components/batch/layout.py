"""The batch on a page. Its script finds each part by a class that starts with `batch-`."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import dash_bootstrap_components as dbc
from dash import Input, Output, dcc, html
from dash.development.base_component import Component

from components.batch.buttons import FILES, JOBS, LIBRARY, ROWS, edit_button, form_name
from components.batch.library import library, library_texts
from components.batch.report_settings import report_settings, report_texts
from components.blocks import Child, Tone, card, note, slot
from components.controls import action_button, choice, labelled, toolbar
from components.scripts import Script, words
from components.upload import drop_button, in_progress
from data.limits import BATCH_SIZE, UNPACKED_BYTES, UPLOAD_BYTES
from data.messages import say

UPLOAD = Script("batch/upload.js")

_MEGABYTES = UPLOAD_BYTES // 10**6


def connect(tool: str, script: Script, *settings: Any, **options: Any) -> None:
    """Have `script`'s `mount` start the batch, and hear of the settings of the page's form."""
    # Dash makes a first call only to a callback that has an output.
    script.callback(
        "mount",
        Output(f"{tool}-mounted", "data"),
        Input(f"{tool}-config", "data"),
        *settings,
        **options,
    )
    ROWS.callback("find", Input(f"{tool}-find", "value"), prevent_initial_call=True)


def batch(
    config: Mapping[str, Any],
    intake: Component,
    *,
    hint: str,
    welcome: Child = None,
    views: Mapping[str, str] | None = None,
    for_ticked: Sequence[Component] = (),
    asking: Child = None,
    below: Sequence[Component] = (),
    **texts: str,
) -> Component:
    """The whole batch, from its `intake` down. `texts` are for the page's own script.

    `asking` stands above the grid, `hint` below it, and `welcome` in place of an empty batch.
    `views` names the ways to list the rows, each with a place for their `{number}`.
    """
    tool = config["tool"]
    limits = {"mostFiles": BATCH_SIZE, "mostBytes": UPLOAD_BYTES, "mostUnpacked": UNPACKED_BYTES}
    # Dash keeps a page's elements when it draws the page again, so each drawing is told apart.
    config = {**config, **limits, "views": views and list(views), "drawn": str(time.time_ns())}
    find = dbc.Input(id=f"{tool}-find", type="search", autocomplete="off")
    rows = card(
        toolbar(
            choice(f"{tool}-view", say("batch.show"), {}, "wines") if views else None,
            labelled(say("batch.find"), find),
        ),
        html.Div(id=f"{tool}-grid", className="batch-grid"),
        _ticked(for_ticked, config["exports"]),
        note(hint),
    )
    results = [
        slot(f"{tool}-summary", announce=True),
        asking,
        _refusals(),
        html.Div(rows, className="batch-rows", hidden=True),
        report_settings(config["exports"]),
        html.Div(className="batch-sheets stack"),
        *below,
    ]
    return html.Div(
        [
            intake,
            library(),
            _standing("unsaved", say("batch.unsaved"), "bad"),
            _standing(
                "unjudged",
                say("batch.unjudged"),
                "caution",
                action_button(say("batch.judge"), JOBS.action("refresh")),
            ),
            _standing(
                "unreadable",
                say("batch.unreadable"),
                "bad",
                action_button(say("batch.save_file"), LIBRARY.action("saveFile")),
            ),
            html.Div(welcome, className="batch-welcome", hidden=True) if welcome else None,
            html.Div(results, className="batch-results stack"),
            _status(),
            dcc.Store(f"{tool}-config", data=config),
            *(dcc.Store(f"{tool}-{name}") for name in ("mounted", "tally")),
        ],
        id=f"{tool}-batch",
        className="batch stack",
        **words(**_texts(), **library_texts(), **report_texts(), **(views or {}), **texts),
    )


def intake(label: str, hint: str, limit: int, *buttons: Component) -> Component:
    """The drop zone, and beside it what concerns the batch as a whole."""
    tools = batch_tools(limit, folder_button(), *buttons)
    return html.Div([drop_zone(label, hint), tools], className="intake")


def drop_zone(label: str, hint: str) -> Component:
    """A page has one, which may stand apart from its batch."""
    zone = drop_button(label, hint, **UPLOAD.action("choose"))
    return html.Div(zone, className="batch-zone")


def folder_button() -> Component:
    """Gives a folder to the page's drop zone."""
    folder = UPLOAD.action("choose", folder="")
    return action_button(say("batch.choose_folder"), folder)


def batch_tools(limit: int, *buttons: Component) -> Component:
    """What concerns the batch as a whole, and its limits."""
    beside = toolbar(
        *buttons,
        action_button(say("batch.undo"), ROWS.action("undoLast"), "batch-undo", hidden=True),
        action_button(
            say("batch.start_again"),
            ROWS.action("press", edit="start_again"),
            "batch-restart",
            hidden=True,
        ),
    )
    limits = note(say("batch.limits", limit=limit, megabytes=_MEGABYTES))
    return html.Div([beside, limits], className="intake-more")


def _ticked(own: Sequence[Component], exports: Sequence[str]) -> Component:
    downloads = [
        action_button(
            say("issuing.each_of_ticked")
            if form == "zip"
            else say("batch.of_ticked", form=form_name(form)),
            FILES.action("download", form=form, only="ticked"),
        )
        for form in exports
    ]
    common = toolbar(edit_button(say("batch.remove"), "remove"), *downloads)
    parts = [html.Strong(className="batch-ticks"), *own, common]
    return html.Div(parts, className="batch-ticked", hidden=True)


def _refusals() -> Component:
    scroller: dict[str, Any] = {"role": "group", "tabIndex": 0, "aria-label": say("batch.refusals")}
    parts = [html.Strong(role="status"), html.Div(**scroller)]
    return html.Div(parts, className="batch-refusals notice bad", hidden=True)


def _standing(name: str, text: str, tone: Tone, way_out: Child = None) -> Component:
    kind = f"batch-{name} notice question {tone}"
    return html.Div([html.P(text), way_out], className=kind, role="alert", hidden=True)


def _status() -> Component:
    """What is being done, was done or went wrong, in view wherever the page is scrolled to."""
    bar = html.Label([html.Span(className="batch-doing"), html.Progress(className="batch-bar")])
    close = action_button(say("shell.close"), JOBS.action("dismiss"))
    said = [
        html.Span(className="batch-said", role="status"),
        action_button(say("batch.undo"), ROWS.action("undoLast"), "batch-undo-said"),
        close,
    ]
    return html.Div(
        [
            in_progress(JOBS.action("cancel"), bar, "batch-progress"),
            html.Div(said, className="notice neutral"),
            html.Div(
                [html.Span(className="batch-failure", role="alert"), close], className="notice bad"
            ),
        ],
        className="batch-status",
    )


def _texts() -> dict[str, str]:
    progress = {"done": "{done}", "total": "{total}"}
    return {
        "working": say("batch.working"),
        "reading": say("batch.reading", **progress),
        "judging": say("batch.judging", **progress),
        "writing": say("batch.writing"),
        "cancelled": say("batch.cancelled"),
        "unanswered": say("batch.unanswered"),
        "failed": say("batch.failed"),
        "tooLarge": say("batch.too_large", name="{name}", megabytes=_MEGABYTES),
        "tooMany": say("batch.too_many_files", limit=BATCH_SIZE),
        "rejudged": say("batch.rejudged"),
        "followed": say("batch.followed"),
        "overtaken": say("batch.overtaken"),
        "unreadable": say("batch.not_opened"),
        "refused": say("batch.refused", number="{number}"),
        "ticked": say("batch.ticked", number="{number}"),
        "readFrom": say("batch.read_from", name="{name}"),
        "readFromSeveral": say("batch.read_from_several", name="{name}", more="{more}"),
        "columnsHint": say("batch.columns_hint"),
        "columnsMapped": say("batch.columns_mapped"),
        "forgetColumns": say("batch.forget_columns"),
        "chooseUnit": say("batch.choose_unit"),
        "noRowsToShow": say("batch.no_rows"),
        "noMatchingRows": say("batch.no_match"),
        "ariaRowToggleSelection": say("batch.tick_row"),
        "ariaRowSelectAll": say("batch.tick_all"),
        "ariaHeaderSelection": say("batch.tick_all"),
        "loadingOoo": say("batch.working"),
        "ariaChecked": say("batch.is_ticked"),
        "ariaUnchecked": say("batch.is_not_ticked"),
        "ariaSortableColumn": say("batch.sort"),
    }
