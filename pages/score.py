"""`/score`: what would tasters give this wine, and what would raise it?"""

from typing import Any

from dash import Input, Output, callback, html, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, beside, card, folded, note, slot
from components.controls import choices, readout_id, slider, toolbar
from components.figure import blank
from components.graph import graph
from components.number_field import Example, ExampleState, field_group, message_id, number_field
from components.page import Task, page
from components.quality.advice import advice
from components.quality.batch import connect_batch, score_batch
from components.quality.carried import MY_WINE, carried_wines, my_wine
from components.quality.form import EXAMPLES, read_wine
from components.quality.methods import SCORE, method, source_note, version_note
from components.quality.profiler import profiler_figure
from components.quality.score_card import pulls_figure, score_card
from components.quality.settings import model_choices, on_click, read_choices, sent, wine_link
from components.studies.age import older_data_notice
from data.chemistry import CHEMISTRY, KEYS
from data.messages import Message, say
from models.quality import QUALITY_FAMILIES
from models.quality.improve import improve
from models.quality.scorers import Scorer
from models.quality.scoring import HEADLINE_DECIMALS
from models.quality.slices import profiles
from service import registry
from service.tools.batch.score import SCORE as BATCH
from service.tools.score import analyses, score
from service.web.batch import config

DEFAULT = Scorer.CROSS_VALIDATED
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
ADVICE, SOURCE, METHOD = "score-advice", "score-source", "score-method"
CHOSEN = [Input(WINE, "value"), Input(EQUATION, "value")]
TYPED = [Input(field, "value") for field in FIELDS.values()]
EXAMPLE = Example("score-example", TYPED)

remember(wine=WINE, equation=EQUATION, **FIELDS, unlock=UNLOCK, gain=GAIN)
on_click(PROFILER, "tryValue")
connect_batch(BATCH.exports, EQUATION, WINE)


@page("/score", Message("page.score"), Message("page.score.summary"), Task.QUALITY, order=1)
def layout(query: Query) -> list[Component]:
    wine, kind = read_choices(query, DEFAULT)
    fields = [
        number_field(FIELDS[each.key], each, query.text(each.key), placeholder=example)
        for each, example in zip(CHEMISTRY, EXAMPLES[wine], strict=True)
    ]
    form = card(
        model_choices(WINE, EQUATION, wine, kind),
        EXAMPLE.form(query, CHEMISTRY, field_group(*fields)),
    )
    pulls = graph(PULLS, say("score.pulls"), height_rem=17)
    labels = {each.key: each.label for each in CHEMISTRY}
    wishes = card(
        slider(GAIN, say("improve.gain"), *GAINS[1:], 0.1, query.number("gain", *GAINS)),
        choices(UNLOCK, say("improve.unlock"), labels, query.choices("unlock", KEYS, UNLOCKED)),
        slot(SOURCE),
        title=say("improve.title"),
    )
    return [
        html.Div(beside(form, slot(ANSWER, announce=True), pulls), className="answer-first"),
        graph(PROFILER, say("score.profiler"), height_rem=40, note=say("score.profiler_note")),
        beside(wishes, slot(ADVICE)),
        score_batch(config(BATCH, "equation", for_reading="wine")),
        folded(say("score.how"), slot(METHOD)),
        carried_wines(),
    ]


@callback(
    [Output(message_id(field), "children") for field in FIELDS.values()],
    Output(ANSWER, "children"),
    Output(PULLS, "figure"),
    Output(MY_WINE, "data"),
    *CHOSEN,
    EXAMPLE.input,
    *TYPED,
)
def show_score(wine_type: str, equation: str, example: str, *typed: str) -> list[Any]:
    wine, kind = read_choices(sent(wine=wine_type, equation=equation), DEFAULT)
    values, messages, label = read_wine(wine, example, typed)
    mine: Any = no_update if example == ExampleState.SHOWN else None
    if any(typed):
        mine = my_wine(wine, typed, values, varies_example=label is not None)
    if values is None:
        waiting = answer(say("score.none_yet"), say("score.fill_in"))
        return [*messages, waiting, blank(), mine]
    scored = score(analyses([values], [wine]), kind)
    one, (used,) = scored[0], scored.wines.models
    said = [label, score_card(one), older_data_notice(used.study, used.bundle)]
    return [*messages, said, pulls_figure(one.scores, used.bundle.model.equation(kind)[0]), mine]


@callback(Output(PROFILER, "figure"), *CHOSEN, EXAMPLE.input, *TYPED)
def show_profiles(wine_type: str, equation: str, example: str, *typed: str) -> Any:
    wine, kind = read_choices(sent(wine=wine_type, equation=equation), DEFAULT)
    if (values := read_wine(wine, example, typed).values) is None:
        return blank()
    scorers = registry.active(QUALITY_FAMILIES[wine]).model.scorers
    predicted = float(scorers.equations[kind].predict(values))
    return profiler_figure(profiles(scorers, kind, values), values, predicted, kind)


@callback(
    Output(readout_id(GAIN), "children"),
    Output(ADVICE, "children"),
    Input(UNLOCK, "value"),
    Input(GAIN, "value"),
    *CHOSEN,
    EXAMPLE.input,
    *TYPED,
)
def show_advice(
    unlock: list[str], gain: str, wine_type: str, equation: str, example: str, *typed: str
) -> Any:
    query = sent(unlock=unlock, gain=gain, wine=wine_type, equation=equation)
    wanted = round(query.number("gain", *GAINS), HEADLINE_DECIMALS)
    readout = say("improve.gain_readout", gain=wanted)
    wine, kind = read_choices(query, DEFAULT)
    values, _, label = read_wine(wine, example, typed)
    if values is None:
        return readout, None
    scorers = registry.active(QUALITY_FAMILIES[wine]).model.scorers
    unlocked = [KEYS.index(key) for key in query.choices("unlock", KEYS, ())]
    found = improve(scorers, wine, values, unlocked, wanted)
    if label is not None:  # A link would pass the example's values on as the user's.
        return readout, [note(say("improve.for_example")), *advice(values, found, wine)]
    offered = [(say("improve.see_on_surfaces"), "/surfaces", values)]
    if (found.values != values).any():
        offered.insert(0, (say("improve.score_changed"), "/score", found.values))
    links = (wine_link(*each, wine, kind, className="button") for each in offered)
    return readout, [*advice(values, found, wine), toolbar(*links)]


@callback(
    Output(SOURCE, "children"),
    Output(METHOD, "children"),
    *(Output(field, "placeholder") for field in FIELDS.values()),
    Input(WINE, "value"),
)
def follow_type(wine_type: str) -> list[Any]:
    wine, _ = read_choices(sent(wine=wine_type), DEFAULT)
    bundle = registry.active(QUALITY_FAMILIES[wine])
    source = source_note(bundle, is_shipped=registry.is_pretrained(bundle.version))
    return [source, [*method(bundle, SCORE), version_note(bundle)], *EXAMPLES[wine]]
