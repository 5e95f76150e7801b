"""`/weights`: what each cultivar's classifier looks at."""

from collections.abc import Iterable

from dash import Input, Output, callback, html
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import columns, folded, in_one_piece, note, slot
from components.controls import choice, select, toolbar
from components.cultivar import scores, weights
from components.cultivar.classroom import notebook
from components.cultivar.classroom.cells.weights import weights_cells
from components.cultivar.classroom.own_table import SEALED, ClassroomPage
from components.cultivar.words import class_key, provenance, rows_height
from components.graph import graph
from components.page import Task, page
from data.messages import Message, say
from models.cultivar.logistic import Method
from models.cultivar.model import Study
from models.cultivar.subject import Subject
from service.tools import classroom

METHOD, GROUP = "weights-method", "weights-group"
FIGURES, MATRICES = "weights-figures", "weights-matrices"
SIDE_BY_SIDE = 3

remember(model=METHOD, cultivars=GROUP)


@page("/weights", Message("page.weights"), Message("page.weights.summary"), Task.LEARN, order=2)
def layout(query: Query) -> list[Component]:
    return PAGE.layout(query, lambda: classroom.studied(None))


def body(query: Query, subject: Subject) -> list[Component | None]:
    model, settings = subject.study, subject.parameters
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
        toolbar(
            choice(
                METHOD,
                say("column.model"),
                methods,
                _method(query.text("model")),
            ),
            html.Div(group, hidden=len(groups) == 1),
        ),
        slot(FIGURES),
        in_one_piece(
            columns(scores.accuracy_table(model), scores.stability_table(model), least_rem=26)
        ),
        slot(MATRICES),
        folded(
            say("weights.method"),
            say("weights.method.split", steps=settings["steps"], rate=settings["learning_rate"]),
            say("weights.method.correlated"),
        ),
        provenance(subject.bundle) if subject.bundle else None,
    ]


PAGE = ClassroomPage("weights", body, classroom.own_table)


@callback(Output(FIGURES, "children"), Input(METHOD, "value"), Input(GROUP, "value"), SEALED)
def show_weights(method: object, group: object, sealed: object) -> list[Component | None]:
    model = classroom.studied(sealed).study
    return _figures(model, _method(method), _cultivars(model, group))


@callback(Output(MATRICES, "children"), Input(GROUP, "value"), SEALED)
def show_matrices(group: object, sealed: object) -> Component:
    model = classroom.studied(sealed).study
    return in_one_piece(*scores.confusion_matrices(model, _cultivars(model, group)))


@notebook.serves("/weights")
def write_notebook(query: Query, sealed: str) -> Iterable[notebook.Cell]:
    return weights_cells(classroom.studied(sealed), _method(query.text("model")))


def _method(name: object) -> Method:
    return next((each for each in Method if each == name), Method.UNPENALISED)


def _groups(model: Study) -> dict[str, range]:
    """The cultivars, as many at a time as fit side by side."""
    everyone = range(len(model.classes))
    starts = everyone[::SIDE_BY_SIDE]
    return {str(n): everyone[at : at + SIDE_BY_SIDE] for n, at in enumerate(starts, start=1)}


def _cultivars(model: Study, group: object) -> range:
    groups = _groups(model)
    return groups.get(str(group), groups["1"])


def _figures(model: Study, method: Method, cultivars: range) -> list[Component | None]:
    fit, height = model.fits[method], rows_height(len(model.measurements))
    reach = weights.weight_reach(model, method, cultivars)
    bars = [
        graph(
            f"weights-bars-{place}",
            model.classes[cultivar],
            weights.signed_bars(model, method, cultivar, reach),
            height_rem=height,
            note=say("weights.intervals_note", refits=model.resamples),
        )
        for place, cultivar in enumerate(cultivars)
    ]
    heat_map = weights.heat_map(model, fit.weights, fit.ranking.tolist())
    ranking, key = weights.summed_ranking(model, method), class_key(model.classes, "■")
    overviews = [
        graph("weights-map", say("weights.heat_map"), heat_map, **weights.heat_map_size(model)),
        graph("weights-ranking", say("weights.ranking"), ranking, height_rem=height, key=key),
    ]
    return [
        in_one_piece(scores.summary(model, method, cultivars)),
        scores.arbitrary_sizes(model) if method is Method.UNPENALISED else None,
        note(say("weights.bars_note")),
        columns(*bars),
        columns(*overviews, least_rem=26),
        columns(
            _radar(model, method, cultivars),
            scores.weights_table(model, method, cultivars),
            least_rem=34,
        ),
    ]


def _radar(model: Study, method: Method, cultivars: range) -> Component | None:
    """Two spokes make no outline, and two classes make the same one."""
    if min(len(model.measurements), len(model.classes)) < 3:
        return None
    figure = weights.radar(model, method, cultivars)
    return graph("weights-radar", say("weights.radar"), figure, height_rem=30)
