"""How the Check decides, with the active model's own figures."""

from dash.development.base_component import Component

from components.blocks import folded, note
from data.lab import CONDITIONS
from data.messages.numbers import format_percent
from data.styles import STYLES
from models.bundle import Bundle
from models.colour.model import ColourModel
from models.colour.verdict import RULE


def method(bundle: Bundle[ColourModel]) -> Component:
    """The folded method."""
    model = bundle.model
    counts = ", ".join(f"{n} {style.label}" for n, style in zip(model.counts, STYLES, strict=True))
    return folded(
        "How the verdict is reached",
        f"The model was fitted on {bundle.manifest.fitted_on} ({counts}). The probability of rosé "
        "rises with a*, and with b* where there is red. It ignores L*, so haze cannot hide a pink. "
        f"White and blanc de noir share the rest, by a Student-t distribution each. {RULE}",
        _accuracy(bundle.manifest.metrics),
        "The margin is the shortest step to a colour that is not clear, given as ΔE*ab and ΔE00. "
        "Advice takes red out, and never darkens. A colour is out of range if L* is over 100, b* "
        f"is negative, C* is under {model.range.min_chroma:g}, or it is more than "
        f"{model.range.max_distance:g} standard deviations (Mahalanobis) from every style. Being "
        "near the rosés counts only for a colour that is at risk of rosé.",
        "Each plane is a slice of this one model through your wine, so the star always lies in the "
        "region of its verdict. Reference wines, once an admin has fetched them, "
        "are projected onto the plane, so one may appear in another style's region.",
        note(f"{CONDITIONS}. Model {bundle.version}."),
    )


def _accuracy(metrics: dict[str, float]) -> str:
    if "firm" not in metrics:
        return (
            "This model was trained by an earlier Vinoscope, and its probability of rosé was "
            "fitted anew on a summary of its wines. Train it again to measure its accuracy."
        )
    shares = {name: format_percent(share, 1) for name, share in metrics.items()}
    return (
        f"In 20 × 5-fold cross-validation the verdict was firm on {shares['firm']} of the wines, "
        f"and wrong on {shares['firm_wrong']} of those. It called {shares['rose_clear']} of the "
        f"rosés and {shares['blanc_de_noir_clear']} of the blancs de noir clear of rosé. The SVM "
        f"alone was wrong on {shares['svm_wrong']}. The rule was chosen on the study's own wines, "
        "so its figures for them are optimistic."
    )
