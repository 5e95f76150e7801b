"""`/explore`: what is in the data?"""

from collections.abc import Callable
from typing import Any, NamedTuple

from dash import Input, Output, callback, html, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import card, note, slot
from components.controls import as_options, choice, select, toolbar
from components.page import Task, page
from components.studies.explore import descriptions, inferences
from components.studies.sources import DATA_SETS
from data.messages import Message, say
from data.messages.language import cached_by_language
from models.studies.explore import EXPLORATION
from models.studies.explore.subject import PublicSet, subjects
from models.studies.explore.transforms import Transform
from service import registry
from service.registry import reference


class ExploreView(NamedTuple):
    """One way to look at a data set.

    `draw` takes the subject, its tests if `tested`, and the first `uses` of two settings: the
    measurement's place and the transform.
    """

    label: Message
    draw: Callable[..., list[Component]]
    tested: bool = False
    uses: int = 0


VIEWS = {
    "summary": ExploreView(Message("explore_view.summary"), descriptions.overview, uses=1),
    "histograms": ExploreView(Message("explore_view.histograms"), descriptions.shapes),
    "correlations": ExploreView(Message("explore_view.correlations"), descriptions.relations),
    "pca": ExploreView(Message("explore_view.pca"), descriptions.principal_components),
    "anova": ExploreView(Message("explore_view.anova"), inferences.differences, tested=True),
    "fits": ExploreView(Message("explore_view.fits"), inferences.score_fits, tested=True),
    "transforms": ExploreView(
        Message("explore_view.transforms"), inferences.transformed, tested=True, uses=2
    ),
}
CONTROLS = {name: f"explore-{name}" for name in ("data", "view", "measurement", "transform")}
DATA, VIEW, MEASUREMENT, TRANSFORM = CONTROLS.values()
RESULT = "explore-result"

remember(**CONTROLS)


class ExploreSettings(NamedTuple):
    """The page's settings, each of them possible."""

    data: str
    subject: PublicSet
    view: str
    measurement: str
    transform: Transform

    @classmethod
    def read(cls, query: Query) -> "ExploreSettings":
        """A measurement that the data set lacks gives way to its first."""
        available = subjects(reference.load())
        data = query.choice("data", available, "red")
        keys = list(_measurements(available[data]))
        return cls(
            data,
            available[data],
            query.choice("view", VIEWS, "summary"),
            query.choice("measurement", keys, keys[0]),
            query.choice("transform", tuple(Transform), Transform.LOG),
        )


@page("/explore", Message("page.explore"), Message("page.explore.summary"), Task.EVIDENCE, order=3)
def layout(query: Query) -> list[Component]:
    chosen = ExploreSettings.read(query)
    sets = {
        name: say("capitalised", name=subject.name)
        for name, subject in subjects(reference.load()).items()
    }
    views = {name: str(view.label) for name, view in VIEWS.items()}
    transforms = {str(each): each.label for each in Transform}
    optional = {
        MEASUREMENT: (say("column.measurement"), _measurements(chosen.subject), chosen.measurement),
        TRANSFORM: (say("explore.transform"), transforms, chosen.transform),
    }
    lists = [
        html.Div(select(id, *settings), id=f"{id}-place", hidden=place >= VIEWS[chosen.view].uses)
        for place, (id, settings) in enumerate(optional.items())
    ]
    return [
        card(
            toolbar(
                select(DATA, say("explore.data_set"), sets, chosen.data),
                choice(VIEW, say("control.view"), views, chosen.view),
                *lists,
            )
        ),
        slot(RESULT),
    ]


@callback(
    Output(RESULT, "children"),
    Output(MEASUREMENT, "options"),
    Output(MEASUREMENT, "value"),
    [Output(f"{id}-place", "hidden") for id in (MEASUREMENT, TRANSFORM)],
    [Input(id, "value") for id in CONTROLS.values()],
)
def show_view(*values: object) -> list[Any]:
    query = Query(dict(zip(CONTROLS, map(str, values), strict=True)))
    chosen = ExploreSettings.read(query)
    view, labels = VIEWS[chosen.view], _measurements(chosen.subject)
    settings = (list(labels).index(chosen.measurement), chosen.transform)[: view.uses]
    tests = [registry.active(EXPLORATION).model.subjects[chosen.data]] if view.tested else []
    return [
        _drawn(view, chosen.subject, *tests, *settings),
        as_options(labels),
        no_update if chosen.measurement == query.text("measurement") else chosen.measurement,
        view.uses < 1,
        view.uses < 2,
    ]


def _measurements(subject: PublicSet) -> dict[str, str]:
    return {each.key: each.name for each in subject.wines.measurements}


@cached_by_language(128)
def _drawn(view: ExploreView, subject: PublicSet, *arguments: object) -> list[Component]:
    source = say("explore.source", citation=DATA_SETS[subject.grouping].text)
    return [*view.draw(subject, *arguments), note(source)]
