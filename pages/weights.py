"""`/weights`: what each cultivar's classifier looks at."""

from functools import lru_cache

from dash import Input, Output, callback, html
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import columns, folded, note, slot
from components.controls import choice, select, toolbar
from components.cultivar import scores, weights
from components.cultivar.words import provenance, rows_height
from components.graph import graph
from components.page import Task, page
from data.messages import Message
from models.cultivar import CULTIVAR
from models.cultivar.logistic import Method
from models.cultivar.model import CultivarModel
from service import registry

METHOD, GROUP = "weights-method", "weights-group"
FIGURES, MATRICES = "weights-figures", "weights-matrices"
SIDE_BY_SIDE = 3

remember(model=METHOD, cultivars=GROUP)


@page("/weights", Message("page.weights"), Message("page.weights.summary"), Task.CULTIVAR, order=3)
def layout(query: Query) -> list[Component]:
    bundle = registry.active(CULTIVAR)
    model, settings = bundle.model, bundle.manifest.parameters
    methods = {method: method.label for method in Method}
    methods |= {m: f"{m.label}, C = {settings[f'{m}_C']:g}" for m in (Method.L2, Method.L1)}
    groups = {
        key: ", ".join(model.classes[each] for each in group)
        for key, group in _groups(model).items()
    }
    group = select(GROUP, "Cultivars", groups, query.choice("cultivars", groups, "1"))
    return [
        toolbar(
            choice(METHOD, "Model", methods, query.choice("model", methods, Method.UNPENALISED)),
            html.Div(group, hidden=len(groups) == 1),
        ),
        slot(FIGURES),
        columns(scores.accuracy_table(model), scores.stability_table(model), least_rem=26),
        slot(MATRICES),
        folded(
            "How the models were fitted",
            "A stratified fifth of the wines is held out for testing. Measurements are "
            "standardised on the rest, so a weight is the change in log-odds for one standard "
            f"deviation. Descent is the paper's Algorithm 1: {settings['steps']:,} steps at a rate "
            f"of {settings['learning_rate']:g}. The other three come from scikit-learn.",
            "Measurements that rise and fall together share their weight unpredictably, so a "
            "small weight does not show that a measurement says nothing.",
        ),
        provenance(bundle),
    ]


@callback(Output(FIGURES, "children"), Input(METHOD, "value"), Input(GROUP, "value"))
def show_weights(method: object, group: object) -> list[Component | None]:
    model = registry.active(CULTIVAR).model
    chosen = next((each for each in Method if each == method), Method.UNPENALISED)
    return _figures(model, chosen, _cultivars(model, group))


@callback(Output(MATRICES, "children"), Input(GROUP, "value"))
def show_matrices(group: object) -> list[Component]:
    model = registry.active(CULTIVAR).model
    return _matrices(model, _cultivars(model, group))


def _groups(model: CultivarModel) -> dict[str, range]:
    """The cultivars, as many at a time as fit side by side."""
    everyone = range(len(model.classes))
    starts = everyone[::SIDE_BY_SIDE]
    return {str(n): everyone[at : at + SIDE_BY_SIDE] for n, at in enumerate(starts, start=1)}


def _cultivars(model: CultivarModel, group: object) -> range:
    groups = _groups(model)
    return groups.get(str(group), groups["1"])


@lru_cache(maxsize=20)
def _figures(model: CultivarModel, method: Method, cultivars: range) -> list[Component | None]:
    fit, height = model.fits[method], rows_height(len(model.measurements))
    bars = [
        graph(
            f"weights-bars-{place}",
            model.classes[cultivar],
            weights.signed_bars(model, method, cultivar),
            height_rem=height,
        )
        for place, cultivar in enumerate(cultivars)
    ]
    heat_map = weights.heat_map(model, fit.weights, fit.ranking.tolist())
    ranking, radar = weights.summed_ranking(model, method), weights.radar(model, method, cultivars)
    others = [
        graph("weights-map", "Heat map", heat_map, height_rem=height),
        graph("weights-ranking", "Summed ranking", ranking, height_rem=height),
        graph("weights-radar", "Radar of |weight|", radar, height_rem=30),
    ]
    return [
        scores.summary(model, method, cultivars),
        scores.arbitrary_sizes(model) if method is Method.UNPENALISED else None,
        columns(*bars),
        note(
            "A bar to the right means that a high value speaks for the cultivar. Lines span the "
            f"middle 90 % of {model.resamples} refits on resampled wines (the bootstrap)."
        ),
        columns(*others, scores.weights_table(model, method, cultivars), least_rem=26),
    ]


_matrices = lru_cache(maxsize=5)(scores.confusion_matrices)
