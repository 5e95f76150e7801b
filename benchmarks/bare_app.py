"""The baseline: a bare Dash page, whose one field updates one small graph."""

import os

from dash import Dash, Input, Output, dcc, html


def create_app() -> Dash:
    """The page."""
    app = Dash(__name__, assets_folder="none")
    field = dcc.Input(id="field", value="1", debounce=True)
    app.layout = html.Div([field, dcc.Graph("graph")])

    @app.callback(Output("graph", "figure"), Input("field", "value"))
    def draw(value: str) -> dict[str, object]:
        return {"data": [{"x": [0, 1, 2], "y": [0, float(value), 1]}]}

    return app


if __name__ == "__main__":
    import waitress

    waitress.serve(create_app().server, host="127.0.0.1", port=os.environ["PORT"], threads=8)
