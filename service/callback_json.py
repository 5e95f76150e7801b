"""A faster encoder for callback replies.

Once a reply holds a component, Dash's own encoder walks every number in it in Python, which takes
longer than most callbacks do. orjson needs help with the components only.
"""

from typing import Any

import numpy as np
import orjson
from dash import _callback

_OPTIONS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS


def install() -> None:
    """Dash has no setting for its encoder, so this replaces the name that its callbacks use."""
    vars(_callback)["to_json"] = to_json


def to_json(reply: object) -> str:
    """The same JSON as Dash's."""
    return orjson.dumps(reply, _plain, _OPTIONS).decode()


def _plain(value: Any) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value.to_plotly_json()
