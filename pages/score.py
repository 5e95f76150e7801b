"""`/score`: what would tasters give this wine, and what would raise it?"""

from typing import Any

import numpy as np
from dash import Input, Output, State, callback, html, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, beside, card, folded, note, slot
from components.controls import choices, readout_id, slider, toolbar
from components.figure import blank
from components.graph import graph
from components.notice import notice, problems
from components.number_field import field_group, message_id, number_field
from components.page import Task, page
from components.quality.advice import advice
from components.quality.batch import BATCH, CHUNK, REFUSED, SCORED, UPLOAD, batch_card
from components.quality.form import EXAMPLES, read_wine
from components.quality.methods import SCORE, method, version_note
from components.quality.profiler import profiler_figure
from components.quality.score_card import pulls_figure, score_card
from components.quality.settings import (
    MY_WINE,
    carried,
    model_choices,
    on_click,
    read_choices,
    sent,
    wine_link,
)
from components.study import older_data_notice
from components.upload import read_upload, while_reading
from data.chemistry import CHEMISTRY, KEYS
from data.errors import InputError
from data.export import to_csv
from models.ensemble import ENSEMBLES
from models.quality import QUALITY_FAMILIES
from models.quality.improve import improve
from models.quality.scorers import Kind
from models.quality.scoring import score_wines
from models.quality.slices import profiles
from service import registry
from service.score import CHUNK_ROWS, read_files, read_samples, score_batch, stack_grades
from service.score_table import HEADER, table_rows

DEFAULT = Kind.CROSS_VALIDATED
UNLOCKED = (
    "volatile_acidity",
    "free_sulfur_dioxide",
    "total_sulfur_dioxide",
    "sulphates",
    "alcohol",
)
GAINS = (0.5, 0.1, 2)  # The default, least and most.
WINE, EQUATION, UNLOCK, GAIN = "score-wine", "score-equation", "score-unlock", "score-gain"
FIELDS = {key: f"score-{key}" for key in KEYS}
ANSWER, PULLS, PROFILER = "score-answer", "score-pulls", "score-profiler"
ADVICE, METHOD = "score-advice", "score-method"
CHOSEN = [Input(WINE, "value"), Input(EQUATION, "value")]
TYPED = [Input(field, "value") for field in FIELDS.values()]

remember(wine=WINE, equation=EQUATION, **FIELDS, unlock=UNLOCK, gain=GAIN)
on_click(PROFILER, "tryValue")


@page(
    "/score",
    "Score a wine",
    "What would tasters give it, and what would raise that?",
    Task.QUALITY,
    1,
)
def layout(query: Query) -> list[Component]:
    wine, kind = read_choices(query, DEFAULT)
    # A link that gives only some values must not be completed with the example's.
    defaults = [""] * len(KEYS) if any(key in query for key in KEYS) else EXAMPLES[wine]
    fields = [
        number_field(FIELDS[each.key], each, query.text(each.key, default))
        for each, default in zip(CHEMISTRY, defaults, strict=True)
    ]
    form = card(model_choices(WINE, EQUATION, wine, kind), field_group(*fields))
    pulls = graph(PULLS, "What pulls it up or down", height_rem=17)
    labels = {each.key: each.label for each in CHEMISTRY}
    wishes = card(
        slider(GAIN, "Gain", *GAINS[1:], 0.1, query.number("gain", *GAINS)),
        choices(UNLOCK, "I can change", labels, query.choices("unlock", KEYS, UNLOCKED)),
        note("These are associations in Portuguese Vinho Verde, not cellar trials."),
        title="Improve my wine",
    )
    hint = "Each curve changes one measurement and holds the rest. Click on one to try that value."
    return [
        html.Div(beside(form, slot(ANSWER, announce=True), pulls), className="answer-first"),
        graph(PROFILER, "Profiler", height_rem=40, note=hint),
        beside(wishes, slot(ADVICE)),
        batch_card(HEADER),
        folded("How the score is reached", slot(METHOD)),
        carried(MY_WINE),
    ]


@callback(
    [Output(message_id(field), "children") for field in FIELDS.values()],
    Output(ANSWER, "children"),
    Output(PULLS, "figure"),
    Output(MY_WINE, "data"),
    *CHOSEN,
    *TYPED,
)
def show_score(wine_type: str, equation: str, *typed: str) -> list[Any]:
    values, messages = read_wine(typed)
    if values is None:
        waiting = answer("No score yet", "Correct the marked value to see one.")
        return [*messages, waiting, blank(), no_update]
    wine, kind = read_choices(sent(wine=wine_type, equation=equation), DEFAULT)
    bundle, study = registry.active(QUALITY_FAMILIES[wine]), registry.active(ENSEMBLES[wine])
    scores = score_wines(bundle.model, values[None], kind)
    said = [
        score_card(scores, stack_grades(study, values[None])[0], wine),
        older_data_notice(study, bundle),
    ]
    return [*messages, said, pulls_figure(scores, bundle.model.equation(kind)[0]), values]


@callback(Output(PROFILER, "figure"), *CHOSEN, *TYPED)
def show_profiles(wine_type: str, equation: str, *typed: str) -> Any:
    if (values := read_wine(typed)[0]) is None:
        return blank()
    wine, kind = read_choices(sent(wine=wine_type, equation=equation), DEFAULT)
    scorers = registry.active(QUALITY_FAMILIES[wine]).model.scorers
    score = float(scorers.equations[kind].predict(values))
    return profiler_figure(profiles(scorers, kind, values), values, score, kind)


@callback(
    Output(readout_id(GAIN), "children"),
    Output(ADVICE, "children"),
    Input(UNLOCK, "value"),
    Input(GAIN, "value"),
    *CHOSEN,
    *TYPED,
)
def show_advice(unlock: list[str], gain: str, wine_type: str, equation: str, *typed: str) -> Any:
    query = sent(unlock=unlock, gain=gain, wine=wine_type, equation=equation)
    wanted, unlocked = query.number("gain", *GAINS), query.choices("unlock", KEYS, ())
    readout = f"+{wanted:.1f} points"
    if (values := read_wine(typed)[0]) is None:
        return readout, None
    wine, kind = read_choices(query, DEFAULT)
    model = registry.active(QUALITY_FAMILIES[wine]).model
    found = improve(*model.equation(kind), values, [KEYS.index(key) for key in unlocked], wanted)
    estimates = model.scorers.estimates(np.array([values, found.values]))
    links = toolbar(
        wine_link("Score the changed wine", "/score", found.values, wine, kind, className="button"),
        wine_link("See my wine on Surfaces", "/surfaces", values, wine, kind, className="button"),
    )
    return readout, [*advice(values, found, estimates, kind), links]


@callback(
    [Output(field, "value") for field in FIELDS.values()],
    Input(WINE, "value"),
    *(State(field, "value") for field in FIELDS.values()),
    prevent_initial_call=True,
)
def swap_example(wine_type: str, *typed: str) -> Any:
    wine, _ = read_choices(sent(wine=wine_type), DEFAULT)
    return list(EXAMPLES[wine]) if typed in EXAMPLES.values() else no_update


@callback(Output(METHOD, "children"), Input(WINE, "value"))
def show_method(wine_type: str) -> list[Component]:
    bundle = registry.active(QUALITY_FAMILIES[read_choices(sent(wine=wine_type), DEFAULT)[0]])
    return [*method(bundle, SCORE), version_note(bundle)]


@callback(
    Output(BATCH, "data"),
    Output(REFUSED, "children"),
    Input(UPLOAD, "contents"),
    State(UPLOAD, "filename"),
    *CHOSEN,
    running=while_reading(UPLOAD),
    prevent_initial_call=True,
)
def read_batch(contents: str | None, filename: str, wine_type: str, equation: str) -> Any:
    if not contents:
        return None, None
    wine, kind = read_choices(sent(wine=wine_type, equation=equation), DEFAULT)
    try:
        batch = read_files([read_upload(str(filename), str(contents))], wine)
    except InputError as error:
        return None, notice(str(error), tone="bad")
    settings = {"wine": wine, "equation": kind, "keys": KEYS, "size": CHUNK_ROWS}
    return settings | {"names": batch.names, "values": batch.values}, problems(batch.problems)


@callback(Output(SCORED, "data"), Input(CHUNK, "data"), prevent_initial_call=True)
def score_chunk(chunk: object) -> Any:
    match chunk:
        case {"wine": wine_type, "equation": equation, "samples": list(samples), "ticket": ticket}:
            wine, kind = read_choices(sent(wine=wine_type, equation=equation), DEFAULT)
            batch = read_samples([s for s in samples[:CHUNK_ROWS] if isinstance(s, dict)], wine)
            rows = table_rows(score_batch(batch, wine, kind))
            return {"ticket": ticket, "rows": rows, "csv": to_csv(HEADER, rows)}
    return no_update
