"""The batch's two figures, without wines. The browser, which has them, fills the traces."""

import numpy as np

from components.colour.styles import COLOURS, DASHES, SYMBOLS
from components.figure import INK, SURFACE, Figure, Trace, axis, faded, figure, rounded
from data.arrays import FloatArray
from data.messages import Coded, say
from data.spectra.colorimetry import WAVELENGTHS
from models.colour.batch.outlines import style_outlines
from models.colour.model import ColourModel
from models.colour.slices import view
from models.colour.verdict import VerdictLabel

CHOSEN = "chosen"
"""The `meta` of the trace for the wine in view. Each other trace has its label there."""

_DRAWN = tuple(map(VerdictLabel, SYMBOLS))
_SPECTRUM_HOVER = "%{text}<br>%{x} nm: %{y} %<extra></extra>"
_PLANE_HOVER = "%{text}<br>a* %{x}, b* %{y}<extra></extra>"


def spectra_figure(spectrum: FloatArray | None = None) -> Figure:
    """Overlaid spectra, or this one alone."""
    traces = [
        _trace(
            label,
            _SPECTRUM_HOVER,
            mode="lines",
            line={
                "color": faded(COLOURS[label], 0.7),
                "width": 1.2,
                "dash": DASHES.get(label, "solid"),
            },
        )
        for label in _DRAWN
    ]
    chosen = _trace(CHOSEN, _SPECTRUM_HOVER, mode="lines", line={"color": INK, "width": 2.4})
    if spectrum is not None:
        chosen |= {"x": rounded(WAVELENGTHS[::5]), "y": rounded(100 * spectrum[::5], 1), "text": ""}
    return figure(
        [*traces, chosen],
        xaxis=axis(say("spectra.axis.nm"), range=rounded(WAVELENGTHS[[0, -1]])),
        yaxis=axis(say("spectra.axis.percent")),
        hovermode="closest",
    )


def plane_figure(model: ColourModel) -> Figure:
    """The a*b* plane, with a box for where each style lies."""
    limits = rounded(view(model, np.empty((0, 3))).T, 2)
    boxes = [
        {"type": "rect", "x0": a0, "y0": b0, "x1": a1, "y1": b1, "layer": "below"}
        | {"fillcolor": faded(COLOURS[style], 0.13), "line": {"width": 0}}
        for style, outline in style_outlines(model).items()
        for (a0, b0), (a1, b1) in [rounded(outline[[0, 2]], 2)]
    ]
    traces = [
        _trace(
            label,
            _PLANE_HOVER,
            mode="markers",
            marker={"color": COLOURS[label], "symbol": SYMBOLS[label], "size": 9},
        )
        for label in _DRAWN
    ]
    star = {"symbol": "star", "size": 17, "color": INK, "line": {"color": SURFACE, "width": 1.5}}
    return figure(
        [*traces, _trace(CHOSEN, _PLANE_HOVER, mode="markers", marker=star)],
        xaxis=axis(say("spectra.axis.a"), range=limits[1]),
        yaxis=axis(say("spectra.axis.b"), range=limits[2]),
        shapes=boxes,
        hovermode="closest",
    )


def _trace(meta: str, hover: str, **look: object) -> Trace:
    name = {"name": meta.label} if isinstance(meta, Coded) else {"showlegend": False}
    return {"meta": meta, "x": [], "y": [], "hovertemplate": hover, **name, **look}
