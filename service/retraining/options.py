"""The numbers that an admin may set for a training."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from data.errors import InputError
from data.measurements import Measurement
from data.messages import say
from models.family import Family, TrainingSettings

DEFAULT_HOLD_BACK, MOST_HOLD_BACK = 20, 50
# By pydantic's type of error, whose context holds the limit.
_FAULTS = {
    "int_from_float": "setting.not_whole",
    "greater_than": "setting.greater_than",
    "greater_than_equal": "setting.at_least",
    "less_than": "setting.less_than",
    "less_than_equal": "setting.at_most",
}


def hold_back_field() -> Measurement:
    """The per cent of a lab's wines that is kept for the comparison."""
    return Measurement("hold_back", say("setting.hold_back"), "", 0, low=0, high=MOST_HOLD_BACK)


def setting_fields(family: Family[Any]) -> dict[Measurement, str]:
    """Each setting as a field of a form, with its default as text."""
    return {
        Measurement(key, say(field.title or key), low=0): f"{field.default:g}"
        for key, field in family.settings_type.model_fields.items()
    }


def parse_settings(family: Family[Any], typed: Mapping[str, object]) -> TrainingSettings:
    """The family's defaults, with these entries in their place."""
    fields = {field.key: field for field in setting_fields(family)}
    if unknown := [key for key in typed if key not in fields]:
        raise InputError("setting.unknown", key=unknown[0], keys=list(fields))
    try:
        return family.settings_type(**{key: fields[key].parse(typed[key]) for key in typed})
    except ValidationError as error:
        first = error.errors()[0]
        name = fields[str(first["loc"][0])].name
        code = _FAULTS.get(first["type"], "setting.out_of_range")
        raise InputError(code, name=name, **first.get("ctx", {})) from None
