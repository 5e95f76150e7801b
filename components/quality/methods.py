"""How each quality page works, with the active model's own figures."""

from dash.development.base_component import Component

from components.blocks import note, paragraphs
from components.table import Column, table
from data.chemistry import CHEMISTRY
from models.bundle import Bundle
from models.quality.model import QualityModel
from models.quality.scorers import Scorer

SCORE = (
    "The score comes from our most accurate model, a blend of extra trees and kernel ridge "
    "regression. The pulls and the curves come from the chosen equation, a ridge regression of "
    "degree 2, so its score differs a little.",
    "Advice follows the smooth part of the most accurate model, and is checked against the score "
    "itself. It keeps to the EU limits on total SO₂ and volatile acidity for ordinary still wine. "
    "It never adds volatile acidity, sugar or salt, takes free SO₂ below 30 mg/L, or moves alcohol "
    "by more than 1.5 % vol.",
    "A grade is the band that holds the score. Its probabilities come from how far tasters were "
    "from the model on wines that it had not seen. The published stack is a separate classifier, "
    "and may disagree.",
)
SURFACES = (
    "Each equation is a ridge regression of degree 2, on ln(1 + x) of the first seven measurements "
    "and the other four as they are. A surface is a slice of it through the held wine.",
    "A region has no real wines where its Mahalanobis distance, over the equation's measurements, "
    "is greater than that of 99 % of them. The real wines are drawn whatever their other values, "
    "so one may appear in a shaded region.",
)
SEARCH = (
    "The optimiser keeps free SO₂ at most total, total SO₂ and volatile acidity within the EU "
    "limits, each measurement within your bounds or else the real wines' range, and the "
    "Mahalanobis distance within your limit. From several starts it finds the least distant wine "
    "that reaches the target. Each alternative moves one measurement a standard deviation away "
    "from that wine.",
    "The paper's grid scores evenly spaced levels of each transformed measurement in every "
    "combination, and picks the lowest point over the target.",
)


def method(bundle: Bundle[QualityModel], own: tuple[str, ...]) -> list[Component]:
    """A page's own paragraphs, and then what holds on all three."""
    model, repeats = bundle.model, bundle.manifest.parameters["repeats"]
    lacking = [
        f"The {kind.label} leaves out: {', '.join(unused)}."
        for kind, equation in model.scorers.equations.items()
        if (unused := [m.label for i, m in enumerate(CHEMISTRY) if i not in equation.columns])
    ]
    return paragraphs(
        *own,
        "The published equation's measurements were picked by accuracy on the paper's test split, "
        f"and ours by cross-validation. {' '.join(lacking)}",
        "Intervals widen away from the real wines, and stretch to hold the most accurate model's "
        "score. Far from them, no interval has been checked against a taster.",
        table(
            "Accuracy on unseen wines",
            ["Model", Column("RMSE", 3), Column("Inside the 90 % interval (%)", 1)],
            [
                (
                    kind.label.capitalize(),
                    model.records[kind].rmse,
                    100 * model.records[kind].coverage,
                )
                for kind in reversed(Scorer)
            ],
            note=f"{repeats} × 5-fold cross-validation, with duplicate wines kept in one fold.",
        ),
    )


def source_note(bundle: Bundle[QualityModel], *, is_shipped: bool) -> Component:
    """Whose wines the advice was learnt from."""
    wines = f"the {bundle.manifest.data_size:,} wines that this model was fitted on"
    source = "Portuguese Vinho Verde" if is_shipped else wines
    return note(f"These are associations in {source}, not cellar trials.")


def version_note(bundle: Bundle[QualityModel]) -> Component:
    """Which model answered."""
    return note(f"Model {bundle.version}, fitted on {bundle.manifest.data_size:,} wines.")
