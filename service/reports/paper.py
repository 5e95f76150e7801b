"""A4 pages with a running foot, and text that flows down them. Lengths are in points.

Text is drawn as it is, never parsed as markup.
"""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

INK, MUTED, RULE, ACCENT = "#2a1d21", "#6b5d60", "#e4dbd0", "#7a1f3d"
LEFT, RIGHT, TOP, BOTTOM = 48.0, A4[0] - 48, A4[1] - 48, 62.0
WIDTH = RIGHT - LEFT

_REGULAR, _BOLD, _EAST_ASIAN = "DejaVuSans", "DejaVuSans-Bold", "STSong-Light"
_ROW = 15.5
_BREAKABLE = re.compile(r"[^ _/]{1,30}[ _/]*|[ _/]+")


@dataclass(frozen=True)
class Type:
    """A size, colour and weight of text."""

    size: float = 9
    colour: str = INK
    bold: bool = False

    def font(self, text: str) -> str:
        """DejaVu, which has Δ and λ, or for Chinese and Japanese a font of the PDF viewer's."""
        if not text.isascii() and any("\u3000" <= letter <= "\u9fff" for letter in text):
            return _EAST_ASIAN
        return _BOLD if self.bold else _REGULAR

    def width(self, text: str) -> float:
        """How wide the text is set."""
        return pdfmetrics.stringWidth(text, self.font(text), self.size)

    def fitted(self, text: str, width: float) -> str:
        """The text, with its middle left out if it is too wide: names differ most at their ends."""
        shown, kept = text, len(text)
        while (needed := self.width(shown)) > width and kept > 2:
            kept = min(kept - 1, int(kept * width / needed))
            shown = f"{text[: kept - kept // 2]}…{text[len(text) - kept // 2 :]}"
        return shown


BODY, SMALL, HEADING = Type(), Type(7.5, MUTED), Type(11, ACCENT, bold=True)


@dataclass(frozen=True)
class PrintedColumn:
    """A table's column. Numbers are set right."""

    title: str
    width: float
    right: bool = False


class Paper:
    """A document being written. `y` is the height down to which the page is used."""

    def __init__(self, title: str, foot: str) -> None:
        _load_fonts()
        self._buffer, self._foot = io.BytesIO(), foot
        self.canvas = Canvas(self._buffer, A4, lang="en")
        self.canvas.setTitle(title)
        self.canvas.setAuthor("Vinoscope")
        self.y = TOP

    def write(self, x: float, y: float, text: str, look: Type = BODY, align: float = 0) -> None:
        """One line, of which the share `align` lies left of x."""
        self.canvas.setFont(look.font(text), look.size)
        self.canvas.setFillColor(look.colour)
        shift = align * look.width(text) if align else 0
        self.canvas.drawString(x - shift, y, text)

    def lines(self, text: str, look: Type = BODY, width: float = WIDTH) -> list[str]:
        """The text broken into lines. ReportLab's own would break at a no-break space, and never
        inside a file's long name.
        """
        lines = [""]
        for word in _BREAKABLE.findall(text):
            if lines[-1] and look.width((lines[-1] + word).rstrip()) > width:
                lines.append("")
            lines[-1] += word
        return [line.rstrip() for line in lines]

    def paragraph(self, text: str, look: Type = BODY, indent: float = 0, after: float = 5) -> None:
        """Flowing text."""
        for line in self.lines(text, look, WIDTH - 2 * indent):
            self.need(1.45 * look.size)
            self.y -= 1.45 * look.size
            self.write(LEFT + indent, self.y + 0.35 * look.size, line, look)
        self.y -= after

    def heading(self, text: str) -> None:
        """A section's title, never alone at the foot of a page."""
        self.y -= 10
        self.need(60)
        self.paragraph(text, HEADING, after=3)

    def rule(self, y: float) -> None:
        """A hairline across the page."""
        self.canvas.setStrokeColor(RULE)
        self.canvas.setLineWidth(0.5)
        self.canvas.line(LEFT, y, RIGHT, y)

    def table(
        self,
        columns: Sequence[PrintedColumn],
        rows: Iterable[Sequence[str]],
        decorate: Callable[[int, float], None] | None = None,
    ) -> None:
        """Rows under a head that repeats on each page. `decorate` gets each row's index and y."""
        for index, row in enumerate(rows):
            if self.need(_ROW * (1 if index else 2)) or not index:
                self._row(columns, [column.title for column in columns], Type(7, MUTED, bold=True))
            self._row(columns, row, Type(7.5))
            if decorate:
                decorate(index, self.y)
        self.y -= 6

    def need(self, height: float) -> bool:
        """Turn the page unless this much of it is left, and say whether it was turned."""
        if turned := self.y - height < BOTTOM:
            self.turn()
        return turned

    def turn(self) -> None:
        """Finish this page."""
        self.rule(BOTTOM - 14)
        self.write(LEFT, BOTTOM - 27, self._foot, Type(7, MUTED))
        self.write(RIGHT, BOTTOM - 27, str(self.canvas.getPageNumber()), Type(7, MUTED), align=1)
        self.canvas.showPage()
        self.y = TOP

    def finish(self) -> bytes:
        """The document."""
        self.turn()
        self.canvas.save()
        return self._buffer.getvalue()

    def _row(self, columns: Sequence[PrintedColumn], cells: Sequence[str], look: Type) -> None:
        self.y -= _ROW
        x = LEFT
        for column, cell in zip(columns, cells, strict=True):
            text = look.fitted(cell, column.width - 4)
            self.write(x + column.width * column.right, self.y + 5, text, look, column.right)
            x += column.width
        self.rule(self.y)


@cache
def _load_fonts() -> None:
    rl_config.useA85 = 0  # It only makes a file larger, and is slow in pure Python.
    for name in (_REGULAR, _BOLD):
        pdfmetrics.registerFont(TTFont(name, Path(__file__).parent / "fonts" / f"{name}.ttf"))
    pdfmetrics.registerFont(UnicodeCIDFont(_EAST_ASIAN))
