"""The report's two charts: spectra, and the a*b* plane."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.lab import Lab
from data.messages import Coded, say
from data.messages.numbers import format_by_spec
from data.spectra.colorimetry import WAVELENGTHS
from data.styles import Style
from models.colour.batch.outlines import SHARE, style_outlines
from models.colour.batch.wine import Wine
from models.colour.model import ColourModel
from models.colour.slices import A_AND_B, slice_through, view
from models.colour.verdict import Verdict, VerdictLabel
from service.reports.paper import INK, LEFT, MUTED, RIGHT, RULE, SMALL, WIDTH, Paper, Type

COLOURS: dict[str, str] = {
    Style.WHITE: "#c98f00",
    Style.BLANC_DE_NOIR: "#2b6cb8",
    Style.ROSE: "#b32d5e",
    Verdict.BORDERLINE: "#8d8184",
    VerdictLabel.EITHER_PALE: "#5ab0dd",
    VerdictLabel.NEAR_ROSE: "#f08fc0",
    VerdictLabel.DEEP_PINK: "#d916c4",
    VerdictLabel.SALMON: "#fa8a6e",
    VerdictLabel.RED: "#5c1024",
    VerdictLabel.AMBER: "#b4500f",
    VerdictLabel.GOLDEN: "#7d7410",
    VerdictLabel.OUT_OF_RANGE: "#3d3638",
    VerdictLabel.PATH_IN_DOUBT: "#6b4a9c",
    VerdictLabel.NEEDS_SCAN: "#a99bd1",
    VerdictLabel.DILUTED: "#7a94a0",
    VerdictLabel.NO_COLOUR: "#a39382",
    VerdictLabel.BLANK: "#bdb7b3",
    VerdictLabel.CONTROL: "#14907a",
    VerdictLabel.CONTROL_PASSED: "#1f4d1a",
    VerdictLabel.CONTROL_FAILED: "#ee1c1c",
}
HEIGHT = 170

_REGIONS = tuple(Verdict)[:-1]
_MOST_NUMBERED = 12
_PALEST_LINE = 75  # L*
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

    def dot(self, point: Sequence[float], colour: str, radius: float) -> None:
        """A wine."""
        canvas = self.paper.canvas
        canvas.setFillColor(colour, alpha=1)
        canvas.setStrokeColor("#ffffff")
        canvas.setLineWidth(0.7)
        x, y = self.place(np.array(point)[None])[0]
        canvas.circle(x, y, radius, stroke=1, fill=1)

    def number(self, point: FloatArray, number: int) -> None:
        """A wine's number in the report's table, beside a point."""
        x, y = self.place(point[None])[0]
        self.paper.write(x + 3, y - 7, str(number), Type(6.5))


def of_wines(paper: Paper, model: ColourModel, wines: Sequence[Wine]) -> None:
    """The plane and the spectra side by side, each if it has anything to show."""
    in_range = [wine for wine in wines if wine.check.probabilities]
    has_spectra = any(wine.spectrum is not None for wine in wines)
    if not (in_range or has_spectra):
        return
    paper.y -= 4
    paper.need(HEIGHT + 30)
    width = (WIDTH - 22) / 2 if in_range and has_spectra else WIDTH
    if has_spectra:
        _spectra(paper, RIGHT - width, width, wines)
    if in_range and len(wines) > 1:
        _batch_plane(paper, width, model, wines)
    elif in_range:
        colour = wines[0].check.colour
        with plane(paper, LEFT, width, model, np.array([colour]), say("report.wine_plane")) as axes:
            axes.dot(colour[1:], INK, 3.6)
    paper.y -= HEIGHT
    areas = () if not in_range else map(Verdict, Style) if len(wines) > 1 else _REGIONS
    marked = {wine.label for wine in wines if wine.spectrum is not None}
    marked |= {wine.label for wine in in_range if len(wines) > 1}
    key(paper, LEFT + 20, [*areas, *(each for each in VerdictLabel if each in marked)])
    if 0 < len(in_range) < len(wines):
        paper.paragraph(say("report.not_on_plane"), SMALL, 20, 0)


def _spectra(paper: Paper, left: float, width: float, wines: Sequence[Wine]) -> None:
    """Each wine's transmittance, in the colour of its label."""
    curves = {at: 100 * w.spectrum[::4] for at, w in enumerate(wines) if w.spectrum is not None}
    low = min(90, 10 * (min(curve.min() for curve in curves.values()) // 10))
    limits = np.array([[WAVELENGTHS[0], low], [WAVELENGTHS[-1], 100 + (100 - low) / 25]])
    titles = say("report.transmittance"), say("report.wavelength")
    with chart(paper, left, width, limits, *titles) as axes:
        for at, curve in curves.items():
            check, points = wines[at].check, np.column_stack([WAVELENGTHS[::4], curve])
            is_deep = not check.probabilities and check.colour.L < _PALEST_LINE
            axes.line(
                points, COLOURS[wines[at].label], 0.5 if len(curves) > _MOST_NUMBERED else 1.1
            )
            if 1 < len(wines) <= _MOST_NUMBERED:
                axes.number(points[(72 if is_deep else 6) + 2 * at], at + 1)


def _batch_plane(paper: Paper, width: float, model: ColourModel, wines: Sequence[Wine]) -> None:
    """Every wine in range, over the area in which most wines of each style lie."""
    checks = {at: wine.check for at, wine in enumerate(wines) if wine.check.probabilities}
    limits = view(model, np.array([check.colour for check in checks.values()]))[:, 1:]
    with chart(paper, LEFT, width, limits, say("report.batch_plane", share=SHARE), "a*") as axes:
        for style, outline in style_outlines(model).items():
            axes.line(outline, COLOURS[style], fill=0.14)
        for at, check in checks.items():
            axes.dot(check.colour[1:], COLOURS[wines[at].label], 2.4)
            if len(wines) <= _MOST_NUMBERED:
                axes.number(np.array(check.colour[1:]), at + 1)


@contextmanager
def plane(
    paper: Paper, left: float, width: float, model: ColourModel, colours: FloatArray, title: str
) -> Iterator[Axes]:
    """The verdicts at the L* of the last of some colours, with room for all of them."""
    found = slice_through(model, Lab(*colours[-1]), A_AND_B, view(model, colours))
    with chart(paper, left, width, found.limits, title, "a*") as axes:
        for verdict, outline in found.regions.items():
            opacity = 0.12 if verdict is Verdict.BORDERLINE else 0.3
            axes.line(outline, COLOURS[verdict], fill=opacity)
        yield axes
    paper.write(axes.box[0, 0] + 3, axes.box[1, 1] - 9, "b*", SMALL)


def key(paper: Paper, left: float, drawn: Iterable[Coded] = _REGIONS) -> None:
    """The colour and name of each thing that is drawn, on as many lines as they need."""
    x = RIGHT
    for each in dict.fromkeys(drawn):
        width = 10 + SMALL.width(each.label)
        if x + width > RIGHT:
            paper.need(12)
            x, paper.y = left, paper.y - 12
        paper.canvas.setFillColor(COLOURS[each], alpha=1)
        paper.canvas.circle(x + 3, paper.y + 2.6, 3, stroke=0, fill=1)
        paper.write(x + 10, paper.y, each.label, SMALL)
        x += width + 14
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
    return format_by_spec(tick, "zg")
