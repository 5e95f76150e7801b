"""The numbers that an admin may set for a training."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from data.errors import InputError
from data.measurements import Measurement
from data.messages import say
from models.family import Family, TrainingSettings

HOLD_BACK = Measurement("hold_back", "Hold back to compare (%)", "", 0, low=0, high=50)
DEFAULT_HOLD_BACK = 20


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
        name = fields[str(first["loc"][0])].label
        if first["type"] == "int_from_float":
            raise InputError("setting.not_whole", name=name) from None
        rule = first["msg"].removeprefix("Input ")
        raise InputError("setting.out_of_range", name=name, rule=rule) from None
