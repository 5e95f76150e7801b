"""What the page asks and says about the batch's cuvette, blanks, control and target."""

from collections.abc import Iterator

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from components.batch.buttons import ROWS, edit_button
from components.batch.tally import Tally, question
from components.blocks import folded, note
from components.controls import action_button, toolbar
from components.notice import notice
from data.lab import LAB
from data.messages import Message, say
from data.messages.numbers import localised
from data.spectra.roles import Role
from models.colour.batch.references import USUAL_TOLERANCE
from models.colour.verdict import VerdictLabel

# The batch's facts and the rows' marks, as `service.tools.batch` makes them.
_CUVETTE, _CONFIRMED, _STANDARD = "cuvette", "cuvette_confirmed", "control_target"
_UNCHECKED, _PASSED, _FAILED = (
    f"label:{each}"
    for each in (VerdictLabel.CONTROL, VerdictLabel.CONTROL_PASSED, VerdictLabel.CONTROL_FAILED)
)


def failure(tally: Tally) -> Component | None:
    """The controls that are out of tolerance."""
    if not tally.count(_FAILED):
        return None
    names = tally.marks[_FAILED].listed
    return notice(say("spectra.control_failed", names=names), _standard_form(tally), tone="bad")


def open_questions(tally: Tally) -> Iterator[Component]:
    """What is asked once a batch."""
    if tally.count("unlabelled") and not tally.facts.get(_CONFIRMED):
        yield _which_cuvette(tally)
    if count := tally.count("blank"):
        yield question(
            say("spectra.is_blank", count=count, names=tally.marks["blank"].listed),
            edit_button(say("spectra.subtract", count=count), "role", ["blank"], value=Role.BLANK),
            _is_wine("blank", count),
        )
    if count := tally.count(_UNCHECKED):
        is_wine = _is_wine(_UNCHECKED, count)
        asked = say("spectra.which_standard", names=tally.marks[_UNCHECKED].listed)
        yield notice(
            html.Div([html.P(asked), _standard_form(tally, is_wine)], className="question")
        )


def settled(tally: Tally) -> Component | None:
    """What holds for the whole batch in a line, which unfolds to change it."""
    parts: list[tuple[Message, Component]] = []
    if tally.count("unlabelled") and tally.facts.get(_CONFIRMED):
        parts.append((Message("spectra.cuvette_is", mm=_mm(tally)), toolbar(*_other_cuvette())))
    if count := tally.count("subtracted"):
        how = note(say("spectra.change_blank", names=tally.marks["subtracted"].listed))
        parts.append((Message("spectra.blank_subtracted", count=count), how))
    if (count := tally.count(_PASSED)) and not tally.count(_FAILED):
        parts.append((Message("spectra.control_passed", count=count), _standard_form(tally)))
    if tally.count("target"):
        none = toolbar(edit_button(say("spectra.no_target"), "target", ["nothing"]))
        parts.append((Message("spectra.target_is", names=tally.marks["target"].listed), none))
    if not parts:
        return None
    return folded(" ".join(str(said) for said, _ in parts), *(form for _, form in parts))


def _which_cuvette(tally: Tally) -> Component:
    count, doubts, known = tally.count("unlabelled"), tally.count("doubt"), _mm(tally)
    if known:
        text = [say("spectra.cuvette_remembered", count=count, mm=known)]
    else:
        text = [say("spectra.which_cuvette", count=count)]
    answers = [
        edit_button(say("spectra.is_path", count=count, mm=mm), _CUVETTE, value=f"{mm:g}")
        for mm in dict.fromkeys([known or 10, 10, 1])
    ]
    if doubts:
        text.append(say("spectra.doubted", count=doubts, names=tally.marks["doubt"].listed))
    if 0 < tally.count("doubted_scan") < count:
        only = say("spectra.only_these", count=doubts)
        answers.append(edit_button(only, "path", ["doubted_scan"], value="1"))
    if doubts > 1:
        answers.append(
            action_button(say("spectra.each_path"), ROWS.action("showView", view="attention"))
        )
    return question(
        " ".join(text), *answers, *_other_cuvette(), tone="caution" if doubts else "neutral"
    )


def _mm(tally: Tally) -> float:
    return mm if isinstance(mm := tally.facts.get(_CUVETTE), float) else 0


def _other_cuvette() -> list[Component]:
    return [
        _field("spectra-cuvette", say("spectra.other_cuvette"), ""),
        edit_button(say("spectra.set_cuvette"), _CUVETTE, field="spectra-cuvette"),
    ]


def _is_wine(mark: str, count: int) -> Component:
    return edit_button(say("spectra.is_wine", count=count), "role", [mark], value=Role.SAMPLE)


def _standard_form(tally: Tally, *more: Component) -> Component:
    labels = {axis.key: axis.label for axis in LAB} | {"most": say("spectra.tolerance")}
    typed = str(tally.facts.get(_STANDARD) or f";;;{USUAL_TOLERANCE:g}").split(";")
    ids = [f"spectra-control-{key}" for key in labels]
    hold = edit_button(say("spectra.hold_control"), _STANDARD, field=" ".join(ids))
    return toolbar(*map(_field, ids, labels.values(), typed), hold, *more)


def _field(id: str, label: str, value: str) -> Component:
    field = dbc.Input(id=id, value=localised(value), autocomplete="off", maxlength=20)
    return html.Label([html.Span(label), field], className="inline-field")
