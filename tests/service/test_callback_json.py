import json

import numpy as np
from dash import Patch, html
from plotly.io.json import to_json_plotly

from data.lab import Lab
from data.styles import Style
from service.callback_json import to_json


def test_replies_are_encoded_as_dash_would():
    patch = Patch()
    patch["layout"]["title"] = html.B("Δ </script>")
    matrix = np.arange(6.0).reshape(2, 3)
    reply = {
        "component": html.Div([html.P("é"), None], **{"data-value": np.float64(1.5)}),
        "numbers": [matrix, matrix[:, 1], np.int64(3), np.bool_(True), float("nan"), Lab(1, 2, 3)],
        "texts": [np.array(["a", "b"]), Style.ROSE, np.str_("c")],
        "patch": patch,
    }
    assert json.loads(to_json(reply)) == json.loads(to_json_plotly(reply, engine="json"))
