"""`/score`: what would tasters give this wine, and what would raise it?"""

import math
from dataclasses import dataclass
from typing import Any, Self

from dash import Input, Output, State, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate
from pydantic import ValidationError

from components.address import Query, link, remember
from components.blocks import answer, beside, card, folded, folds, in_one_piece, note, slot
from components.controls import choices, link_button, readout_id, slider, toolbar
from components.figure import blank
from components.graph import graph
from components.number_field import Example, ExampleState, field_group, message_id, only_changes
from components.on_demand import OnDemand
from components.page import Task, page
from components.paste import Pasted, PasteReader
from components.quality.advice import advice
from components.quality.batch import connect_batch, score_batch, score_upload
from components.quality.carried import MY_WINE, carried_wines, my_wine
from components.quality.entering import Entered, OpenedWine, opened, pasted
from components.quality.form import (
    FIELDS,
    Form,
    conversion_id,
    example_texts,
    read_wine,
    wine_fields,
)
from components.quality.methods import SCORE, gaps_method, method, source_note, version_note
from components.quality.profiler import profiler_figure
from components.quality.score_card import other_answers, pulls_figure, score_card
from components.quality.settings import (
    equation_choice,
    on_click,
    read_choices,
    sent,
    wine_choice,
    wine_link,
)
from components.quality.units import ACIDITY, UNITS, UnitChoices, remember_units, with_units
from components.studies.age import older_data_notice
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, FIXED, KEYS
from data.errors import InputError
from data.messages import Message, say
from data.wine_quality import WineType
from models.quality import QUALITY_FAMILIES
from models.quality.gaps import GapScorer
from models.quality.improve import improve
from models.quality.scorers import Scorer
from models.quality.scoring import HEADLINE_DECIMALS
from models.quality.slices import profiles
from service import registry
from service.tools.batch.score import SCORE as BATCH
from service.tools.score import Scored, analyses, score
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
OPENED = "score-opened"
ANSWER, PULLS, PROFILER = "score-answer", "score-pulls", "score-profiler"
ADVICE, SOURCE, METHOD = "score-advice", "score-source", "score-method"
OTHERS = "score-others"
PROFILER_FOLD, OTHERS_FOLD, METHOD_FOLD = map(OnDemand, (PROFILER, OTHERS, METHOD))
BY_FIELD = [place(each) for place in (message_id, conversion_id) for each in FIELDS.values()]
TYPED = [Input(field, "value") for field in FIELDS.values()]
EXAMPLE = Example("score-example", TYPED)
PASTE = PasteReader("score-pasted")
IN_UNITS = {
    "acidity": Input(ACIDITY, "value"),
    "units": {key: Input(each, "value") for key, each in UNITS.items()},
}
FORM = IN_UNITS | {
    "wine": Input(WINE, "value"),
    "equation": Input(EQUATION, "value"),
    "example": EXAMPLE.input,
    "typed": TYPED,
}

remember(
    wine=WINE, equation=EQUATION, **{key: FIELDS[key] for key in KEYS[1:]}, unlock=UNLOCK, gain=GAIN
)
remember_units(FIELDS[KEYS[FIXED]])
on_click(PROFILER, "tryValue")
connect_batch(BATCH.exports, EQUATION, WINE)


@page("/score", Message("page.score"), Message("page.score.summary"), Task.CELLAR, order=5)
def layout(query: Query) -> list[Component]:
    wine, kind = read_choices(query, DEFAULT)
    units = UnitChoices.read(query)
    texts = [query.text(key) for key in units.keys]
    fields = field_group(*wine_fields(texts, wine, units), reader=PASTE)
    form = card(
        wine_choice(WINE, wine),
        with_units(
            EXAMPLE.form(query, units.units().measurements, fields),
            is_fresh=not units.settings(texts),
        ),
        note(say("score.blanks")),
    )
    labels = {each.key: each.name for each in CHEMISTRY}
    wishes = folded(
        say("improve.wishes"),
        slider(GAIN, say("improve.gain"), *GAINS[1:], 0.1, query.number("gain", *GAINS)),
        choices(UNLOCK, say("improve.unlock"), labels, query.choices("unlock", KEYS, UNLOCKED)),
        id="score-wishes",
    )
    raising = card(slot(ADVICE), slot(SOURCE), wishes, title=say("improve.title"))
    lead = html.Div([slot(ANSWER, announce=True), raising], className="stack")
    pulls = graph(PULLS, say("score.pulls"), height_rem=17)
    profiler = graph(
        PROFILER, say("score.profiler"), height_rem=44, note=say("score.profiler_note")
    )
    return [
        score_upload(),
        # On a phone, an example's answer would only stand between a newcomer and the form.
        html.Div(beside(form, lead, pulls), className="answer-first" if any(texts) else None),
        folds(
            PROFILER_FOLD.folded(say("score.try_values"), profiler),
            OTHERS_FOLD.folded(
                say("score.others"), slot(OTHERS), control=equation_choice(EQUATION, kind)
            ),
            METHOD_FOLD.folded(say("score.how"), slot(METHOD)),
        ),
        score_batch(config(BATCH, "equation", for_reading="wine")),
        carried_wines(),
        dcc.Store(OPENED),
    ]


@dataclass(frozen=True)
class Asked:
    """The form, read, with the models that answer it."""

    wine: WineType
    kind: Scorer
    choices: UnitChoices
    form: Form
    gaps: GapScorer

    @classmethod
    def read(
        cls,
        acidity: object,
        units: dict[str, object],
        example: object,
        typed: list[object],
        **model: object,
    ) -> Self:
        wine, kind = read_choices(sent(**model), DEFAULT)
        active, chosen = (
            registry.active(QUALITY_FAMILIES[wine]).model,
            UnitChoices.of(acidity, units),
        )
        form = read_wine(wine, example, typed, chosen, active.usual_volatile)
        return cls(wine, kind, chosen, form, active.gap_scorer)

    def scored(self) -> Scored | None:
        """The answer, if the form holds a wine."""
        if (measured := self.form.measured) is None:
            return None
        return score(analyses([measured], [self.wine], [self.form.lone_total]), self.kind)

    @property
    def scored_values(self) -> FloatArray | None:
        """The wine, if it has a score."""
        values = self.form.values
        return values if values is not None and self.gaps.is_enough(values[None])[0] else None


@callback(
    *(Output(each, "children") for each in BY_FIELD),
    Output(ANSWER, "children"),
    Output(PULLS, "figure"),
    Output(MY_WINE, "data"),
    inputs=FORM,
    state={"shown": [State(each, "children") for each in BY_FIELD]},
)
def show_score(shown: list[object], **given: Any) -> list[Any]:
    asked = Asked.read(**given)
    form = asked.form
    by_field = only_changes([*form.messages, *form.conversions], shown)
    mine: Any = no_update if given["example"] == ExampleState.SHOWN else None
    if any(given["typed"]):
        settings = asked.choices.settings(given["typed"])
        mine = my_wine(asked.wine, settings, form.measured, varies_example=form.label is not None)
    if (scored := asked.scored()) is None:
        next_step = say("score.correct") if any(form.messages) else say("score.fill_in")
        return [*by_field, answer(say("score.none_yet"), next_step), blank(), mine]
    one, (used,) = scored[0], scored.wines.models
    said = in_one_piece(form.label, score_card(one))
    pulls = pulls_figure(one.scores, used.bundle.model.equation(asked.kind)[0])
    return [*by_field, said, pulls, mine]


@callback(Output(OTHERS, "children"), inputs=FORM)
def show_others(**given: Any) -> list[Component | None]:
    if (scored := Asked.read(**given).scored()) is None:
        return []
    (used,) = scored.wines.models
    return [*other_answers(scored[0]), older_data_notice(used.study, used.bundle)]


@callback(Output(PROFILER, "figure"), inputs=FORM)
def show_profiles(**given: Any) -> Any:
    asked = Asked.read(**given)
    if (values := asked.scored_values) is None:
        return blank()
    gaps, kind, units = asked.gaps, asked.kind, asked.form.units
    predicted = float(gaps.estimates(values[None])[kind].score[0])
    return profiler_figure(profiles(gaps, kind, values, units), values, units, predicted, kind)


@callback(
    Output(readout_id(GAIN), "children"),
    Output(ADVICE, "children"),
    inputs=FORM | {"unlock": Input(UNLOCK, "value"), "gain": Input(GAIN, "value")},
)
def show_advice(unlock: object, gain: object, **given: Any) -> Any:
    query, asked = sent(unlock=unlock, gain=gain), Asked.read(**given)
    wanted = round(query.number("gain", *GAINS), HEADLINE_DECIMALS)
    readout, form, wine = say("improve.gain_readout", gain=wanted), asked.form, asked.wine
    if (values := asked.scored_values) is None or form.measured is None:
        return readout, None
    unlocked = [KEYS.index(key) for key in query.choices("unlock", KEYS, ())]
    found = improve(asked.gaps, wine, values, unlocked, wanted, form.units)
    said = advice(values, found, wine, form.units)
    if unmeasured := [CHEMISTRY[at].name for at in unlocked if math.isnan(values[at])]:
        said.append(note(say("improve.unmeasured", names=unmeasured)))
    if form.label is not None:  # A link would pass the example's values on as the user's.
        return readout, in_one_piece(note(say("improve.for_example")), *said)
    onward = say("improve.see_on_surfaces"), "/surfaces", form.measured, wine, asked.kind
    links = [wine_link(*onward, className="button")]
    if (changed := form.units.texts(found.values)) != form.units.texts(values):
        href = link("/score", wine=wine, **asked.choices.settings(changed), equation=asked.kind)
        links.insert(0, link_button(say("improve.score_changed"), href))
    return readout, in_one_piece(*said, toolbar(*links))


@callback(
    Output(WINE, "value"),
    *(Output(each, "value") for each in (*FIELDS.values(), ACIDITY, *UNITS.values())),
    PASTE.output,
    inputs={"wine": Input(OPENED, "data"), "paste": PASTE.input},
    state={
        "acidity": State(ACIDITY, "value"),
        "units": {key: State(each, "value") for key, each in UNITS.items()},
        "typed": [State(each, "value") for each in FIELDS.values()],
    },
    prevent_initial_call=True,
)
def enter_wine(
    wine: object, paste: object, acidity: object, units: dict[str, object], typed: list[object]
) -> list[Any]:
    chosen, wine_type = UnitChoices.of(acidity, units), None
    try:
        if ctx.triggered_id == OPENED:
            given = OpenedWine.model_validate(wine)
            wine_type, entered = given.wine, opened(given, chosen)
        else:
            entered = pasted(Pasted.model_validate(paste).values, chosen, typed)
    except ValidationError:
        raise PreventUpdate from None
    except InputError as error:
        entered = Entered({}, chosen, [error.message])
    return [
        wine_type or no_update,
        *(entered.texts.get(key, no_update) for key in KEYS),
        entered.choices.keys[FIXED],
        *entered.choices.chosen.values(),
        list(map(str, entered.said)),
    ]


@callback(
    *(Output(field, "placeholder") for field in FIELDS.values()),
    inputs=IN_UNITS | {"wine": Input(WINE, "value")},
    prevent_initial_call=True,
)
def show_example(wine: object, acidity: object, units: dict[str, object]) -> list[str]:
    return example_texts(read_choices(sent(wine=wine), DEFAULT)[0], UnitChoices.of(acidity, units))


@callback(Output(SOURCE, "children"), Input(WINE, "value"))
def show_source(wine: object) -> Component:
    bundle = registry.active(QUALITY_FAMILIES[read_choices(sent(wine=wine), DEFAULT)[0]])
    return source_note(bundle, is_shipped=registry.is_pretrained(bundle.version))


@callback(Output(METHOD, "children"), Input(WINE, "value"))
def show_method(wine: object) -> list[Component]:
    bundle = registry.active(QUALITY_FAMILIES[read_choices(sent(wine=wine), DEFAULT)[0]])
    return [*method(bundle, SCORE), *gaps_method(bundle), version_note(bundle)]
