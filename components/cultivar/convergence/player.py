"""The lessons, the player's controls and the empty pictures that player.js animates."""

from typing import Any

from dash import html
from dash.development.base_component import Component

from components.blocks import Child, in_one_piece
from components.controls import action_button, button
from components.cultivar.convergence import form
from components.cultivar.forms import preset
from components.cultivar.words import class_key
from components.scripts import Script, words
from data.messages import say
from models.cultivar.lessons import LESSONS

PAIR = ("convergence-x", "convergence-y")
PIN, UNPIN = "convergence-pin", "convergence-unpin"
SCRIPT = Script("cultivar/convergence/player.js")


def script_words() -> dict[str, Any]:
    """What the player and its pictures say."""
    return words(
        play=say("convergence.play"),
        pause=say("convergence.pause"),
        at_step=say("convergence.at_step", step="{step}"),
        step=say("convergence.step"),
        step_log=say("convergence.step_log"),
        loss=say("convergence.loss"),
        loss_log=say("convergence.loss_log"),
        fall_log=say("convergence.fall_log"),
        accuracy=say("convergence.accuracy"),
        blew_up=say("convergence.blew_up"),
    )


def lessons(*, with_views: bool) -> Component:
    """A button a lesson, which sets every control. Its view is of two of the wines' assays."""
    buttons = []
    for lesson in LESSONS:
        values = {form.IDS[n]: text for n, text in form.write(lesson.settings).items()}
        view = dict(zip(PAIR, lesson.pair, strict=True)) if with_views else {}
        named = {"data-lesson": lesson.name}
        buttons.append(preset(lesson.name.label, values | view, **named))
    return html.Div(
        in_one_piece(*buttons),
        className="lessons",
        role="group",
        **_labelled(say("convergence.lessons")),
    )


def controls() -> Component:
    """Play, step and scrub, and the figures of the frame in view."""
    keys = {
        "restart": say("convergence.restart"),
        "back": say("convergence.step_back"),
        "play": say("convergence.play"),
        "on": say("convergence.step_on"),
    }
    buttons = [
        html.Button(
            title=label,
            className=f"key-{key}",
            **_labelled(label),
            **SCRIPT.action("move", key=key),
        )
        for key, label in keys.items()
    ]
    readouts = {
        "step": say("convergence.step"),
        "loss": say("convergence.mean_loss"),
        "accuracy": say("equation.test_accuracy"),
    }
    pairs = [
        html.Div([html.Dt(label), html.Dd(id=f"convergence-now-{name}")])
        for name, label in readouts.items()
    ]
    return html.Div(
        [
            in_one_piece(html.Div(buttons, className="keys")),
            html.Div(id="convergence-scrubber"),
            in_one_piece(html.Dl(pairs, className="figures")),
            button(PIN, say("convergence.pin"), title=say("convergence.pin_hint")),
        ],
        className="player",
    )


def picture(name: str, title: str, *caption: Child) -> Component:
    """A titled canvas, on which pictures.js draws the picture of this name."""
    drawn: dict[str, Any] = {"data-picture": name}
    saves = _labelled(say("save.image_of", title=title)) | SCRIPT.action("savePicture")
    save = html.Button(say("convergence.save"), className="save", **saves)
    parts = [
        html.Header([html.H2(title), save]),
        html.Canvas(className="result", role="img", **drawn, **_labelled(title)),
        html.Figcaption(list(caption), className="note"),
    ]
    return in_one_piece(html.Figure(parts, className=f"panel picture {name}"))


def legend(classes: tuple[str, ...]) -> Component:
    """The cultivars' colours, and their shapes as chart.js draws them."""
    return class_key(classes, "●■◆▲▼")


def share_button() -> Component:
    """Shows the address for the room's phones."""
    return action_button(say("convergence.qr_code"), SCRIPT.action("share"))


def _labelled(label: str) -> dict[str, Any]:
    return {"aria-label": label}
