"""A table of wines on `/score`."""

from typing import Any

from dash import Input, Output, State, callback, no_update
from dash.development.base_component import Component

from components.notice import notice, problems
from components.quality.batch import BATCH, CHUNK, REFUSED, SCORED, TYPES, UPLOAD, batch_card
from components.quality.settings import (
    read_choices,
    sent,
)
from components.upload import read_upload, while_reading
from data.chemistry import KEYS
from data.columnar import PART_ROWS
from data.errors import InputError
from data.export import to_csv
from data.quality_tables import TYPE, TypeChoice
from data.wine_quality import WineType
from models.quality.scorers import Scorer
from service.tools.score import analyses, read_analyses, score

DEFAULT = Scorer.CROSS_VALIDATED
WINE, EQUATION = "score-wine", "score-equation"


def score_batch_card() -> Component:
    return batch_card(score(analyses([], [])).table().headings)


@callback(
    Output(BATCH, "data"),
    Output(REFUSED, "children"),
    Input(UPLOAD, "contents"),
    State(UPLOAD, "filename"),
    Input(TYPES, "value"),
    State(WINE, "value"),  # Opening a row sets it, which must not start the table again.
    Input(EQUATION, "value"),
    running=while_reading(UPLOAD),
    prevent_initial_call=True,
)
def read_batch(
    contents: str | None, filename: str, types: str, wine_type: str, equation: str
) -> Any:
    if not contents:
        return None, None
    query = sent(types=types, wine=wine_type, equation=equation)
    wine, kind = read_choices(query, DEFAULT)
    choice = TypeChoice(query.choice("types", [*WineType], None), default=wine)
    try:
        batch = read_analyses([read_upload(str(filename), str(contents))], choice)
    except InputError as error:
        return None, notice(str(error), tone="bad")
    wines = {
        "names": [*batch.names],
        "values": batch.values.tolist(),
        "types": [*batch.notes[TYPE]],
    }
    return wines | {"equation": kind, "keys": KEYS, "size": PART_ROWS}, problems(batch.problems)


@callback(Output(SCORED, "data"), Input(CHUNK, "data"), prevent_initial_call=True)
def score_chunk(chunk: object) -> Any:
    match chunk:
        case {"equation": equation, "samples": list(samples), "ticket": ticket}:
            _, kind = read_choices(sent(equation=equation), DEFAULT)
            wines = [sample for sample in samples[:PART_ROWS] if isinstance(sample, dict)]
            table = score(read_analyses([wines], TypeChoice()), kind).table()
            rows = list(zip(*(each.texts(table.rows) for each in table.columns), strict=True))
            return {"ticket": ticket, "rows": rows, "csv": to_csv(table.headings, rows)}
    return no_update
