"""The report's two charts: spectra, and the a*b* plane."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.lab import Lab
from data.messages import say
from data.spectra.colorimetry import WAVELENGTHS
from data.styles import Style
from models.colour.batch.outlines import SHARE, style_outlines
from models.colour.batch.wine import Wine
from models.colour.model import ColourModel
from models.colour.slices import slice_through, view
from models.colour.verdict import Verdict
from service.reports.paper import INK, MUTED, RULE, SMALL, Paper, Type

COLOURS: dict[str, str] = dict.fromkeys(Verdict, "#8d8184") | {
    Style.WHITE: "#c98f00",
    Style.BLANC_DE_NOIR: "#2b6cb8",
    Style.ROSE: "#b32d5e",
}
HEIGHT = 205

_TICK = Type(6.5, MUTED)


@dataclass(frozen=True, eq=False)
class Axes:
    """`limits` and `box` are (2, 2): the lower left and upper right, in data and on the page."""

    paper: Paper
    limits: FloatArray
    box: FloatArray

    def place(self, points: FloatArray) -> FloatArray:
        """Where (n, 2) points fall on the page."""
        scale = np.diff(self.box, axis=0) / np.diff(self.limits, axis=0)
        return self.box[0] + (points - self.limits[0]) * scale

    def line(self, points: FloatArray, colour: str, width: float = 1, fill: float = 0) -> None:
        """A line, broken at NaN, or with `fill` the area within it at that opacity."""
        canvas, starts = self.paper.canvas, np.r_[True, np.isnan(points[:-1, 0])].tolist()
        # A path object formats each number slowly, and a batch has millions.
        steps = [
            f"{x:.1f} {y:.1f} {'m' if start else 'l'}"
            for start, (x, y) in zip(starts, self.place(points).tolist(), strict=False)
            if x == x
        ]
        canvas.setStrokeColor(colour)
        canvas.setFillColor(colour, alpha=fill or 1)
        canvas.setLineWidth(width)
        if steps:
            canvas.addLiteral(" ".join([*steps, "f*" if fill else "S"]))

    def dot(self, point: Sequence[float], colour: str, radius: float, hollow: bool = False) -> None:
        """A wine."""
        canvas = self.paper.canvas
        canvas.setFillColor("#ffffff" if hollow else colour, alpha=1)
        canvas.setStrokeColor(colour if hollow else "#ffffff")
        canvas.setLineWidth(0.7)
        x, y = self.place(np.array(point)[None])[0]
        canvas.circle(x, y, radius, stroke=1, fill=1)


def spectra_chart(paper: Paper, left: float, width: float, wines: Sequence[Wine]) -> None:
    """Each wine's transmittance, in the colour of its verdict."""
    curves = [(w, 100 * w.spectrum[::4]) for w in wines if w.spectrum is not None]
    low = min(90, 10 * (min(curve.min() for _, curve in curves) // 10))
    limits = np.array([[WAVELENGTHS[0], low], [WAVELENGTHS[-1], 100 + (100 - low) / 25]])
    with chart(
        paper, left, width, limits, say("report.transmittance"), say("report.wavelength")
    ) as axes:
        for wine, curve in curves:
            points = np.column_stack([WAVELENGTHS[::4], curve])
            axes.line(points, COLOURS[wine.check.verdict], 1.4 if len(curves) == 1 else 0.5)


def batch_plane(
    paper: Paper, left: float, width: float, model: ColourModel, wines: Sequence[Wine]
) -> None:
    """Every wine, over the area in which most wines of each style lie."""
    in_range = [wine.check.colour for wine in wines if wine.check.probabilities]
    limits = view(model, np.reshape(in_range, (-1, 3)))[:, 1:]
    title = say("report.batch_plane", share=SHARE)
    with chart(paper, left, width, limits, title, "a*") as axes:
        for style, outline in style_outlines(model).items():
            axes.line(outline, COLOURS[style], fill=0.14)
        for wine in wines:
            verdict = wine.check.verdict
            axes.dot(wine.check.colour[1:], COLOURS[verdict], 2.4, verdict is Verdict.OUT_OF_RANGE)


def wine_plane(paper: Paper, left: float, width: float, model: ColourModel, wine: Wine) -> None:
    """The verdicts on the plane through one wine."""
    colour = wine.check.colour
    with plane(paper, left, width, model, np.array([colour]), say("report.wine_plane")) as axes:
        axes.dot(colour[1:], INK, 3.6)


@contextmanager
def plane(
    paper: Paper, left: float, width: float, model: ColourModel, colours: FloatArray, title: str
) -> Iterator[Axes]:
    """The verdicts at the L* of the last of some colours, with room for all of them."""
    found = slice_through(model, Lab(*colours[-1]), (1, 2), view(model, colours))
    with chart(paper, left, width, found.limits, title, "a*") as axes:
        for verdict, outline in found.regions.items():
            opacity = 0.12 if verdict is Verdict.BORDERLINE else 0.3
            axes.line(outline, COLOURS[verdict], fill=opacity)
        yield axes


def key(paper: Paper, left: float) -> None:
    """The colour of each verdict, on a line of its own."""
    paper.y -= 12
    for verdict in list(Verdict)[:-1]:
        paper.canvas.setFillColor(COLOURS[verdict], alpha=1)
        paper.canvas.circle(left + 3, paper.y + 2.6, 3, stroke=0, fill=1)
        paper.write(left + 10, paper.y, verdict.label, SMALL)
        left += 28 + 4 * len(verdict.label)
    paper.y -= 6


@contextmanager
def chart(
    paper: Paper, left: float, width: float, limits: FloatArray, title: str, x_title: str
) -> Iterator[Axes]:
    """A titled grid that hangs from the page's cursor, and clips what is drawn in it."""
    box = np.array([[left + 20, paper.y - HEIGHT + 26], [left + width, paper.y - 20]])
    axes, (low, high) = Axes(paper, limits, box), limits
    paper.write(left, paper.y - 12, title, Type(7.5, bold=True))
    paper.write(box[:, 0].mean(), box[0, 1] - 21, x_title, SMALL, align=0.5)
    for tick in _ticks(low[0], high[0]):
        axes.line(ends := np.array([[tick, low[1]], [tick, high[1]]]), RULE, 0.4)
        paper.write(axes.place(ends)[0, 0], box[0, 1] - 10, _label(tick), _TICK, align=0.5)
    for tick in _ticks(low[1], high[1]):
        axes.line(ends := np.array([[low[0], tick], [high[0], tick]]), RULE, 0.4)
        paper.write(box[0, 0] - 4, axes.place(ends)[0, 1] - 2.3, _label(tick), _TICK, align=1)
    paper.canvas.saveState()
    frame = paper.canvas.beginPath()
    frame.rect(*box[0], *(box[1] - box[0]))
    paper.canvas.setStrokeColor(RULE)
    paper.canvas.clipPath(frame, stroke=1)
    yield axes
    paper.canvas.restoreState()


def _ticks(low: float, high: float) -> FloatArray:
    """Up to seven round numbers within the limits."""
    rough = (high - low) / 6
    steps = 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10])
    step = steps[np.argmax(steps >= rough)]
    return step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)


def _label(tick: float) -> str:
    return f"{tick:zg}".replace("-", "−")
