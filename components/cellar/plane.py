"""Several colours on the a*b* plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from components.colour.planes import plane_layout, star
from components.figure import Figure, Trace, figure, plain, rounded
from data.lab import Lab
from models.colour.model import ColourModel
from models.colour.slices import A_AND_B, slice_through, view


def plane(model: ColourModel, through: Lab, others: Sequence[Lab], *traces: Trace) -> Figure:
    """The verdicts at one colour's L*, with a star on it, and room for the others."""
    limits = view(model, np.array([through, *others]))
    layout = plane_layout(slice_through(model, through, A_AND_B, limits), with_svm=False)
    layout["shapes"].append(star(through.a, through.b))
    return figure(list(traces), **layout)


def points(colours: Sequence[Lab], names: Sequence[str], **look: Any) -> Trace:
    """Colours that tell their names on hover."""
    _, a, b = rounded(np.reshape(colours, (-1, 3)).T, 2)
    hover = "%{text}: a* %{x}, b* %{y}<extra></extra>"
    return {"x": a, "y": b, "text": list(map(plain, names)), "hovertemplate": hover, **look}
