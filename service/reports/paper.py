"""A4 pages with a running foot, and text that flows down them. Lengths are in points.

Text is drawn as it is, never parsed as markup.
"""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from data.messages import say
from data.messages.language import language
from service.reports.lettering import BOLD, REGULAR, load_fonts, printed, runs

INK, MUTED, RULE, ACCENT = "#2a1d21", "#6b5d60", "#e4dbd0", "#7a1f3d"
LEFT, RIGHT, TOP, BOTTOM = 48.0, A4[0] - 48, A4[1] - 48, 62.0
WIDTH = RIGHT - LEFT

_ROW = 15.5
_BREAKABLE = re.compile(r"[^ _/]+[ _/]*|[ _/]+")


@dataclass(frozen=True)
class Type:
    """A size, colour and weight of text."""

    size: float = 9
    colour: str = INK
    bold: bool = False

    @property
    def leading(self) -> float:
        """The height of a line."""
        return 1.45 * self.size

    def runs(self, text: str) -> list[tuple[str, str, float]]:
        """The font, the letters and the width of each piece of a text."""
        pieces = runs(text, BOLD if self.bold else REGULAR)
        return [(font, run, pdfmetrics.stringWidth(run, font, self.size)) for font, run in pieces]

    def width(self, text: str) -> float:
        """How wide the text is set."""
        return sum(width for _, _, width in self.runs(text))

    def fitted(self, text: str, width: float) -> str:
        """The text, with its middle left out if it is too wide: names differ most at their ends."""
        shown, kept = text, len(text)
        while (needed := self.width(shown)) > width and kept > 2:
            kept = min(kept - 1, int(kept * width / needed))
            shown = f"{text[: kept - kept // 2]}…{text[len(text) - kept // 2 :]}"
        return shown


BODY, SMALL, HEADING = Type(), Type(7.5, MUTED), Type(10, ACCENT, bold=True)
_FOOT, _HEAD, _CELL = Type(7, MUTED), Type(7, MUTED, bold=True), Type(7.5)


@dataclass(frozen=True)
class PrintedColumn:
    """A table's column. Numbers are set right. A long text is shortened, unless it `wraps`."""

    title: str
    width: float
    right: bool = False
    wraps: bool = False


class Paper:
    """A document being written. `y` is the height down to which the page is used."""

    def __init__(self, title: str, foot: str, author: str = "") -> None:
        load_fonts()
        self._buffer, self._foot = io.BytesIO(), foot
        self.canvas = Canvas(self._buffer, A4, lang=language.get())
        self.canvas.setTitle(title)
        self.canvas.setAuthor(author or "Vinoscope")
        self.y = TOP

    def write(self, x: float, y: float, text: str, look: Type = BODY, align: float = 0) -> None:
        """One line, of which the share `align` lies left of x."""
        self.canvas.setFillColor(look.colour)
        pieces = look.runs(text)
        x -= align * sum(width for _, _, width in pieces)
        for font, run, width in pieces:
            self.canvas.setFont(font, look.size)
            self.canvas.drawString(x, y, run)
            x += width

    def lines(self, text: str, look: Type = BODY, width: float = WIDTH) -> list[str]:
        """The text broken into lines. ReportLab's own would break at a no-break space, and never
        inside a file's long name.
        """
        if look.width(text) <= width:
            return [text]
        lines, used = [""], 0.0
        for word in _BREAKABLE.findall(printed(text)):
            for piece in [word] if look.width(word.rstrip()) <= width else word:
                if lines[-1] and used + look.width(piece.rstrip()) > width:
                    lines.append("")
                    used = 0
                lines[-1] += piece
                used += look.width(piece)
        return [line.rstrip() for line in lines]

    def block(self, x: float, y: float, text: str, look: Type, width: float) -> float:
        """Text that hangs from y, wherever the cursor is. Gives the height where it ends."""
        for line in self.lines(text, look, width):
            y -= look.leading
            self.write(x, y + 0.35 * look.size, line, look)
        return y

    def paragraph(self, text: str, look: Type = BODY, indent: float = 0, after: float = 5) -> None:
        """Flowing text."""
        for line in self.lines(text, look, WIDTH - indent):
            self.line(line, look, indent)
        self.y -= after

    def line(self, text: str, look: Type, indent: float) -> None:
        """The next line, which must fit."""
        self.need(look.leading)
        self.y -= look.leading
        self.write(LEFT + indent, self.y + 0.35 * look.size, text, look)

    def heading(self, text: str) -> None:
        """A section's title, never alone at the foot of a page."""
        self.y -= 8
        self.need(50)
        self.paragraph(text, HEADING, after=3)

    def rule(self, y: float, colour: str = RULE, left: float = LEFT, right: float = RIGHT) -> None:
        """A hairline across the page."""
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(0.5)
        self.canvas.line(left, y, right, y)

    def table(self, columns: Sequence[PrintedColumn], rows: Iterable[Sequence[str]]) -> None:
        """Rows under a head that repeats on each page."""
        head = [[_HEAD.fitted(column.title, column.width - 4)] for column in columns]
        for index, row in enumerate(rows):
            cells = [
                self.lines(text, _CELL, c.width - 4)
                if c.wraps
                else [_CELL.fitted(text, c.width - 4)]
                for c, text in zip(columns, row, strict=True)
            ]
            if self.need(_height(cells) + _ROW * (not index)) or not index:
                self._row(columns, head, _HEAD)
            self._row(columns, cells, _CELL)
        self.y -= 6

    def need(self, height: float) -> bool:
        """Turn the page unless this much of it is left, and say whether it was turned."""
        if turned := self.y - height < BOTTOM:
            self.turn()
        return turned

    def turn(self) -> None:
        """Finish this page."""
        self.rule(BOTTOM - 14)
        self.block(LEFT, BOTTOM - 19.3, self._foot, _FOOT, WIDTH - 80)
        self.canvas.doForm(f"page{self.canvas.getPageNumber()}")  # `finish` knows how many.
        self.canvas.showPage()
        self.y = TOP

    def finish(self) -> bytes:
        """The document."""
        self.turn()
        total = self.canvas.getPageNumber() - 1
        for page in range(1, total + 1):
            self.canvas.beginForm(f"page{page}")
            self.write(RIGHT, BOTTOM - 27, say("report.page", number=page, total=total), _FOOT, 1)
            self.canvas.endForm()
        self.canvas.save()
        return self._buffer.getvalue()

    def _row(self, columns: Sequence[PrintedColumn], cells: list[list[str]], look: Type) -> None:
        x = LEFT
        for column, lines in zip(columns, cells, strict=True):
            for at, line in enumerate(lines):
                y = self.y - _ROW + 5 - at * _CELL.leading
                self.write(x + column.width * column.right, y, line, look, column.right)
            x += column.width
        self.y -= _height(cells)
        self.rule(self.y)


def _height(cells: list[list[str]]) -> float:
    return _ROW + (max(map(len, cells)) - 1) * _CELL.leading
