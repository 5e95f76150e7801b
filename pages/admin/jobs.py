"""The jobs of a model, and the poll that keeps the whole page current."""

import time
from typing import Any

from dash import ALL, Input, Output, State, ctx, dcc, html, no_update, set_props
from dash.development.base_component import Component

from components.admin import badge, entries, entry, message, request_button
from components.blocks import Tone, folded, slot
from data.messages import say
from pages.guarded import CHANGED, FAULT, ON_CHANGE, THE_FAMILY, action, requested, view
from service.registry import family_named
from service.store import history, jobs
from service.store.records import OPEN, Job, JobState

JOBS, CANCEL, CLOCK, SEEN = "admin-jobs", "admin-cancel", "admin-clock", "admin-seen"
BAR, STEP, LOG = "admin-job-bar", "admin-job-step", "admin-job-log"
_SHOWN = 3
_BUSY_MS, _IDLE_MS = 1000, 4000
_TONES: dict[str, Tone] = {JobState.DONE: "good", JobState.FAILED: "bad"}


def parts() -> list[Component]:
    """The list of jobs, and what keeps it current."""
    return [slot(JOBS), dcc.Store(CANCEL), dcc.Store(SEEN), dcc.Interval(CLOCK, _IDLE_MS)]


def _situation(name: str) -> tuple[list[Job], bool, list[Any]]:
    """The jobs, whether a worker is alive, and a mark that differs once anything has happened."""
    listed, alive = jobs.listed(family_named(name).name, _SHOWN), jobs.any_worker_alive()
    last = [event.at for event in history.latest(1)]
    return listed, alive, [alive, *last, *(job.state for job in listed)]


@view(
    Output(JOBS, "children"), Output(SEEN, "data"), Output(CLOCK, "interval"), ON_CHANGE, THE_FAMILY
)
def show_jobs(_: object, name: str) -> tuple[Any, ...]:
    listed, alive, mark = _situation(name)
    shown = [
        None if alive else message(say("job.no_worker"), "caution"),
        entries([*map(_entry, listed)]),
    ]
    return shown, mark, _BUSY_MS if any(job.state in OPEN for job in listed) else _IDLE_MS


def _entry(job: Job) -> Component:
    def part(kind: str) -> dict[str, Any]:
        return {"id": {"type": kind, "job": job.id}}

    is_open = job.state in OPEN
    labelled: dict[str, Any] = {"aria-label": say("job.progress")}
    progress = [
        html.Progress(value=str(job.share), hidden=not is_open, **part(BAR), **labelled),
        html.P(str(job.step), **part(STEP)),
        folded(say("job.log"), html.Pre(str(job.log), className="job-log", **part(LOG))),
    ]
    return entry(
        [
            badge(JobState(job.state).label, _TONES.get(job.state, "neutral")),
            say("source.on", source=job.source),
        ],
        f"{job.who} · {job.when}",
        request_button(CANCEL, job.id, say("batch.cancel")) if is_open else None,
        below=html.Div(progress, className="stack"),
    )


@view(
    # Dash skips a callback whose outputs are all patterns that match nothing, as without jobs.
    Output(FAULT, "children"),
    Output({"type": BAR, "job": ALL}, "value"),
    Output({"type": STEP, "job": ALL}, "children"),
    Output({"type": LOG, "job": ALL}, "children"),
    Input(CLOCK, "n_intervals"),
    State(SEEN, "data"),
    THE_FAMILY,
    prevent_initial_call=True,
)
def poll(_: int, seen: object, name: str) -> Any:
    """Moves the progress bars in place, so that an open log and the keyboard's focus stay."""
    listed, _alive, mark = _situation(name)
    if mark != seen or len(listed) != len(ctx.outputs_list[1]):
        set_props(CHANGED, {"data": time.time()})
        return None, *([no_update] * len(outputs) for outputs in ctx.outputs_list[1:])
    return None, *([str(getattr(job, part)) for job in listed] for part in ("share", "step", "log"))


@action(FAULT, Input(CANCEL, "data"))
def cancel(who: str, request: object) -> None:
    jobs.cancel(requested(request), who)
