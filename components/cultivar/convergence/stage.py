"""The lessons, the transport controls and the empty pictures that the browser animates."""

from typing import Any

from dash import html
from dash.development.base_component import Component

from components.blocks import Child
from components.controls import button
from components.cultivar.convergence import settings
from components.cultivar.forms import preset
from components.figure import series_colour
from models.cultivar.lessons import LESSONS

PAIR = ("convergence-x", "convergence-y")
PIN, UNPIN = "convergence-pin", "convergence-unpin"


def lessons() -> Component:
    """A button a lesson, which sets every control."""
    buttons = []
    for lesson in LESSONS:
        values = {settings.IDS[n]: text for n, text in settings.write(lesson.experiment).items()}
        view = dict(zip(PAIR, lesson.pair, strict=True))
        buttons.append(preset(lesson.title, values | view))
    return html.Div(buttons, className="lessons", role="group", **_labelled("Lessons"))


def transport() -> Component:
    """Play, step and scrub, and the figures of the frame in view."""
    keys = {"restart": "Back to the start", "back": "Step back", "play": "Play", "on": "Step on"}
    buttons = [
        html.Button(title=label, className=f"key-{key}", **_action(label, "transport", key=key))
        for key, label in keys.items()
    ]
    readouts = {"step": "Step", "loss": "Mean loss", "accuracy": "Test accuracy"}
    pairs = [
        html.Div([html.Dt(label), html.Dd(id=f"convergence-now-{name}")])
        for name, label in readouts.items()
    ]
    return html.Div(
        [
            html.Div(buttons, className="keys"),
            html.Div(id="convergence-scrubber"),
            html.Dl(pairs, className="figures"),
            button(PIN, "Pin", title="Keep this run, to compare it with the next"),
        ],
        className="transport",
    )


def picture(name: str, title: str, caption: Child) -> Component:
    """A titled canvas, which the view of this name draws on."""
    view: dict[str, Any] = {"data-view": name}
    save = html.Button("Save", className="save", **_action(f"Save image: {title}", "canvas"))
    return html.Figure(
        [
            html.Header([html.H2(title), save]),
            html.Canvas(className="result", role="img", **view, **_labelled(title)),
            html.Figcaption(caption, className="note"),
        ],
        className=f"panel picture {name}",
    )


def legend(classes: tuple[str, ...]) -> Component:
    """The cultivars' colours and shapes."""
    names = [
        html.Span([html.Span("●■◆"[index % 3], style={"color": series_colour(index)}), f" {name} "])
        for index, name in enumerate(classes)
    ]
    return html.Span([*names, html.Br(), "Hollow: test wine. Ringed: named wrongly."])


def room_buttons() -> Component:
    """For a teacher: large type, and the address for the room's phones."""
    projector: dict[str, Any] = {"data-action": "projector"}
    share: dict[str, Any] = {"data-action": "share"}
    return html.Div(
        [
            html.Button("Projector", className="button projector-button", **projector),
            html.Button("QR code", className="button", **share),
        ],
        className="room",
    )


def _labelled(label: str) -> dict[str, Any]:
    return {"aria-label": label}


def _action(label: str, action: str, **data: str) -> dict[str, Any]:
    return _labelled(label) | {f"data-{k}": v for k, v in {"action": action, **data}.items()}
