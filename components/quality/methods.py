"""How each quality page works, with the active model's own figures."""

from dash.development.base_component import Component

from components.blocks import note, paragraphs
from components.table import Column, table
from data.chemistry import CHEMISTRY
from data.messages import Message, say
from models.bundle import Bundle
from models.quality.gaps import LEAST_GAIN
from models.quality.model import QualityModel
from models.quality.scorers import Scorer

SCORE = (
    Message("score.method.models"),
    Message("score.method.advice"),
    Message("score.method.grades"),
)
SURFACES = (Message("surfaces.method.equations"), Message("surfaces.method.regions"))
SEARCH = (Message("search.method.optimiser"), Message("search.method.grid"))


def method(bundle: Bundle[QualityModel], own: tuple[Message, ...]) -> list[Component]:
    """A page's own paragraphs, and then what holds on all three."""
    model, repeats = bundle.model, bundle.manifest.parameters["repeats"]
    lacking = [
        say("quality.leaves_out", equation=kind, names=unused)
        for kind, equation in model.scorers.equations.items()
        if (unused := [m.name for i, m in enumerate(CHEMISTRY) if i not in equation.columns])
    ]
    return paragraphs(
        *map(str, own),
        " ".join([say("quality.how_picked"), *lacking]),
        say("quality.intervals"),
        table(
            say("quality.accuracy"),
            [
                say("column.model"),
                Column(say("column.rmse"), 3),
                Column(say("quality.coverage"), 1),
            ],
            [
                (
                    say("capitalised", name=kind),
                    model.records[kind].rmse,
                    100 * model.records[kind].coverage,
                )
                for kind in reversed(Scorer)
            ],
            note=say("quality.protocol", repeats=repeats),
        ),
    )


def gaps_method(bundle: Bundle[QualityModel]) -> list[Component]:
    """How a wine with missing measurements is scored, and how well."""
    how = say("score.method.gaps", gain=LEAST_GAIN)
    rows = [
        (panel.label, record.rmse, 100 * record.coverage, 100 * record.enough)
        for panel, record in bundle.model.panels.items()
    ]
    if not rows:
        return paragraphs(how, note(say("score.gaps_unmeasured")))
    heads: list[Column | str] = [
        say("score.measured"),
        Column(say("column.rmse"), 3),
        Column(say("quality.coverage"), 1),
        Column(say("score.enough"), 0),
    ]
    return paragraphs(
        how, table(say("score.gaps_accuracy"), heads, rows, say("score.gaps_protocol"))
    )


def source_note(bundle: Bundle[QualityModel], *, is_shipped: bool) -> Component:
    """Whose wines the advice was learnt from."""
    if is_shipped:
        return note(say("improve.from_shipped"))
    return note(say("improve.from_own", wines=bundle.manifest.data_size))


def version_note(bundle: Bundle[QualityModel]) -> Component:
    """Which model answered."""
    return note(say("quality.version", version=bundle.version, wines=bundle.manifest.data_size))
