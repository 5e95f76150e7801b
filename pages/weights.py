"""`/weights`: what each cultivar's classifier looks at."""

from dash import Input, Output, callback, html
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import columns, folded, note, slot
from components.controls import choice, select, toolbar
from components.cultivar import scores, weights
from components.cultivar.words import provenance, rows_height
from components.graph import graph
from components.page import Task, page
from components.projector import room
from data.messages import Message, say
from models.cultivar import CULTIVAR
from models.cultivar.logistic import Method
from models.cultivar.model import CultivarModel
from service import registry

METHOD, GROUP = "weights-method", "weights-group"
FIGURES, MATRICES = "weights-figures", "weights-matrices"
SIDE_BY_SIDE = 3

remember(model=METHOD, cultivars=GROUP)


@page("/weights", Message("page.weights"), Message("page.weights.summary"), Task.LEARN, order=2)
def layout(query: Query) -> list[Component]:
    bundle = registry.active(CULTIVAR)
    model, settings = bundle.model, bundle.manifest.parameters
    methods = {method: method.label for method in Method}
    methods |= {
        m: say("weights.method_at_c", method=m, C=settings[f"{m}_C"])
        for m in (Method.L2, Method.L1)
    }
    groups = {
        key: ", ".join(model.classes[each] for each in group)
        for key, group in _groups(model).items()
    }
    group = select(GROUP, say("weights.cultivars"), groups, query.choice("cultivars", groups, "1"))
    return [
        room(query),
        toolbar(
            choice(
                METHOD,
                say("column.model"),
                methods,
                query.choice("model", methods, Method.UNPENALISED),
            ),
            html.Div(group, hidden=len(groups) == 1),
        ),
        slot(FIGURES),
        columns(scores.accuracy_table(model), scores.stability_table(model), least_rem=26),
        slot(MATRICES),
        folded(
            say("weights.method"),
            say("weights.method.split", steps=settings["steps"], rate=settings["learning_rate"]),
            say("weights.method.correlated"),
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
    return scores.confusion_matrices(model, _cultivars(model, group))


def _groups(model: CultivarModel) -> dict[str, range]:
    """The cultivars, as many at a time as fit side by side."""
    everyone = range(len(model.classes))
    starts = everyone[::SIDE_BY_SIDE]
    return {str(n): everyone[at : at + SIDE_BY_SIDE] for n, at in enumerate(starts, start=1)}


def _cultivars(model: CultivarModel, group: object) -> range:
    groups = _groups(model)
    return groups.get(str(group), groups["1"])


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
        graph("weights-map", say("weights.heat_map"), heat_map, height_rem=height),
        graph("weights-ranking", say("weights.ranking"), ranking, height_rem=height),
        graph("weights-radar", say("weights.radar"), radar, height_rem=30),
    ]
    return [
        scores.summary(model, method, cultivars),
        scores.arbitrary_sizes(model) if method is Method.UNPENALISED else None,
        columns(*bars),
        note(say("weights.bars_note", refits=model.resamples)),
        columns(*others, scores.weights_table(model, method, cultivars), least_rem=26),
    ]
