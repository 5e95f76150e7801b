"""How the Check decides, with the active model's own figures."""

from dash.development.base_component import Component

from components.blocks import folded, note
from data.lab import CONDITIONS
from data.numbers import format_percent
from data.styles import STYLES
from models.blanc_de_noir.model import ColourModel
from models.blanc_de_noir.verdict import CLEAR_OF_ROSE, FIRM
from models.bundle import Bundle


def method(bundle: Bundle[ColourModel]) -> Component:
    """The folded method."""
    model = bundle.model
    shares = {name: format_percent(share, 1) for name, share in bundle.manifest.metrics.items()}
    counts = ", ".join(f"{n} {style.label}" for n, style in zip(model.counts, STYLES, strict=True))
    return folded(
        "How the verdict is reached",
        f"The model was fitted on {bundle.manifest.data_size} wines ({counts}). Each style is a "
        "Student-t distribution in L*a*b*, which gives the three probabilities; a colour with "
        "no red in it (a* under 0) is never a rosé. Beside it runs the "
        "support vector machine (SVM) of Hensel et al. (2025), which answers only yes or no. A "
        f"verdict is firm when one style reaches {format_percent(FIRM)} and the SVM agrees; "
        "otherwise it is borderline.",
        f"In 20 × 5-fold cross-validation the verdict was firm on {shares['firm']} of the wines, "
        f"and wrong on {shares['firm_wrong']} of those. The SVM alone was wrong on "
        f"{shares['svm_wrong']}. The rule was chosen on the study's own wines, so its figures for "
        "them are a little optimistic.",
        "A wine is clear of rosé when it is in range and that probability is under "
        f"{format_percent(CLEAR_OF_ROSE)}. Its margin is the shortest step to a colour that is not "
        "clear, given as ΔE*ab and as ΔE00. A colour is out of range if L* is over 100, b* is "
        f"negative, C* is under {model.range.min_chroma:g}, or it is more than "
        f"{model.range.max_distance:g} standard deviations (Mahalanobis) from every style.",
        "Each plane is a slice of this one model through your wine, so the star always lies in the "
        "region of its verdict. Reference wines, once an admin has fetched them, "
        "are projected onto the plane, so one may appear in another style's region.",
        note(f"{CONDITIONS}. Model {bundle.version}."),
    )
