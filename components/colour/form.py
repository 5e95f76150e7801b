"""The Check's form: L*a*b*, or four absorbances with their path length."""

from collections.abc import Sequence
from typing import NamedTuple

from dash import Input, html
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import card, note
from components.controls import choice
from components.number_field import (
    Example,
    field_group,
    fill_from_example,
    message_id,
    number_field,
    read_fields,
)
from data.lab import CONDITIONS, LAB
from data.measurements import Measurement
from data.messages import Message, say
from data.messages.numbers import format_by_spec, format_number
from data.spectra.colorimetry import STANDARD_PATH_MM
from data.spectra.filters import COLOUR_FILTERS
from data.spectra.scan import PATH

_EXAMPLES = {
    "L": 98.2,
    "a": 0.1,
    "b": 4.6,
    "a450": 0.04,
    "a520": 0.017,
    "a570": 0.009,
    "a630": 0.004,
}
_FIELDS = {axis.key: f"check-{axis.key}" for axis in LAB}
_FILTER_FIELDS = {each.key: f"check-{each.key}" for each in COLOUR_FILTERS}
_PATH_FIELD, _GIVEN_AS = "check-path", "check-given-as"
_AS_LAB, _AS_ABSORBANCES = "lab", "absorbances"
_TYPED = [Input(field, "value") for field in _FIELDS.values()]
_MEASURED = [Input(field, "value") for field in _FILTER_FIELDS.values()]
_EXAMPLE = Example("check-example", _TYPED)
_FILTER_EXAMPLE = Example("check-filter-example", _MEASURED)

ENTERED = [Input(_GIVEN_AS, "value"), Input(_PATH_FIELD, "value"), _EXAMPLE.input, *_TYPED]
ENTERED += [_FILTER_EXAMPLE.input, *_MEASURED]
MESSAGES = [message_id(id) for id in (*_FIELDS.values(), *_FILTER_FIELDS.values(), _PATH_FIELD)]

remember(**_FIELDS)
remember(**_FILTER_FIELDS, path_mm=_PATH_FIELD)
remember(by=_GIVEN_AS)


class ColourForm(NamedTuple):
    """The form in view, read: L*a*b*, or absorbances and then their path, if all are right.

    It has a text for each of `MESSAGES`, and a `label` if any value is the example's.
    """

    is_lab: bool
    values: dict[str, float] | None
    messages: list[str]
    missing: list[Measurement]
    label: Component | None

    @property
    def next_step(self) -> Message:
        """What to do while there are no values."""
        if len(self.missing) < sum(map(bool, self.messages)):
            return Message("score.correct")
        return Message("check.still_missing", names=[each.message for each in self.missing])


def colour_form(query: Query) -> Component:
    """Both forms. The stylesheet shows the one that is chosen."""
    has_absorbances = any(map(query.text, _FILTER_FIELDS)) and not any(map(query.text, _FIELDS))
    ways = {_AS_LAB: say("check.as_lab"), _AS_ABSORBANCES: say("check.as_absorbances")}
    given_as = query.choice("by", ways, _AS_ABSORBANCES if has_absorbances else _AS_LAB)
    colour = _fields(query, LAB)
    absorbances = _fields(query, COLOUR_FILTERS)
    lab = [
        _EXAMPLE.form(query, LAB, field_group(*colour, least_rem=5)),
        note(say("check.how_to_enter", conditions=CONDITIONS)),
    ]
    filters = [
        _FILTER_EXAMPLE.form(query, COLOUR_FILTERS, field_group(*absorbances, least_rem=8.5)),
        number_field(_PATH_FIELD, PATH, query.text(PATH.key, format_number(STANDARD_PATH_MM, 0))),
        note(say("check.how_to_measure")),
    ]
    return card(
        choice(_GIVEN_AS, say("check.given_as"), ways, given_as),
        html.Div(lab, className="as-lab stack"),
        html.Div(filters, className="as-absorbances stack"),
        id="check-form",
    )


def read_form(given_as: object, path: object, *forms: object) -> ColourForm:
    """For the values of `ENTERED`. Each form gives the state of its example, then its fields."""
    lab, absorbances = forms[: len(LAB) + 1], forms[len(LAB) + 1 :]
    if is_lab := given_as != _AS_ABSORBANCES:
        filled = fill_from_example(lab[0], LAB, lab[1:], _example(LAB))
        asked, texts = [*LAB], filled.texts
    else:
        state, *typed = absorbances
        filled = fill_from_example(state, COLOUR_FILTERS, typed, _example(COLOUR_FILTERS))
        asked, texts = [*COLOUR_FILTERS, PATH], [*filled.texts, path]
    values, said = read_fields(asked, texts)
    missing = [each for each, text in zip(asked, said, strict=True) if text == str(each.missing)]
    unused = [""] * (len(MESSAGES) - len(said))
    by_key = {each.key: value for each, value in zip(asked, values or (), strict=False)}
    return ColourForm(
        is_lab, by_key or None, said + unused if is_lab else unused + said, missing, filled.label
    )


def _example(measurements: Sequence[Measurement]) -> list[str]:
    return [format_by_spec(_EXAMPLES[each.key], "g") for each in measurements]


def _fields(query: Query, measurements: Sequence[Measurement]) -> list[Component]:
    return [
        number_field(f"check-{each.key}", each, query.text(each.key), placeholder=text)
        for each, text in zip(measurements, _example(measurements), strict=True)
    ]
