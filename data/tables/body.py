"""The rows below a header: which are wines, and what each is called."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from data.columnar import PART_ROWS
from data.messages import Message, say
from data.tables.alignment import aligned
from data.tables.cells import decimal_marks, is_number
from data.tables.delimited import BETWEEN
from data.tables.headers import NAME, SEARCHED_COLUMNS, Header, Match, header_at
from data.tables.headings import TextColumn, Wanted
from data.tables.sheets import Sheet
from data.wording import NUMBER

_SUMMARY = re.compile(
    r"(?<![^\0])(?:totals?|sum|mean|average|avg|median|min|max|s\.?d|st(?:an)?d(?:ard)?\.? ?dev\w*"
    r"|stdev|summe|gesamt|mittel(?:wert)?|stabw|standardabweichung|moyenne|[ée]cart[ -]type"
    r"|promedio|media|totale|limit[es]*|límites?|grenzwerte?|(?:mess)?unsicherheit|uncertainty"
    r"|incert(?:itude|idumbre|ezza))[.:]?(?![^\0])",
    re.IGNORECASE,
)
_FOOTER_WORDS = 4
_KEYWORD = re.compile(r"(?:BEGIN|END|NUMBER)_[A-Z_]+")  # CGATS frames its rows with these.


@dataclass(frozen=True)
class Body:
    """Text in packed columns, under a header. `numbers` are the rows'; `faults` go by position."""

    sheet: Sheet
    header: Header
    numbers: Sequence[int]
    columns: Sequence[str]
    faults: dict[int, Message]

    @classmethod
    def sections(
        cls, sheet: Sheet, header: Header, wanted: Sequence[Wanted], others: Sequence[TextColumn]
    ) -> Iterator[Self]:
        """The rows below this header, and those below each later one that differs from it."""
        line, keys = sheet.lines[header.row], header.matches.keys() & {e.key for e in wanted}
        marks = [line.split(BETWEEN)[header.positions[key]] for key in sorted(keys)]
        mark = max(marks, key=len)
        for row in [at for at, each in enumerate(sheet.lines) if mark in each]:
            cells = sheet.lines[row].split(BETWEEN)
            if row > header.row and sheet.lines[row] != line and set(marks) <= set(cells):
                yield cls.below(sheet, header, wanted, row)
                header, line = header_at(sheet, row, wanted, others), sheet.lines[row]
        yield cls.below(sheet, header, wanted)

    @classmethod
    def below(
        cls, sheet: Sheet, header: Header, wanted: Sequence[Wanted], stop: int | None = None
    ) -> Self:
        """Leave out empty rows, comments and repeats of the header."""
        start = header.row + header.height
        headings = sheet.lines[header.row : start]
        numbers = [
            number
            for number, line in enumerate(sheet.lines[start:stop], start + 1)
            if line.strip(BETWEEN)
            and line not in headings
            and not (line[0] in "#`%BEN" and _is_note(line))
        ]
        numbers = _without_footer(sheet, numbers)
        lines = [sheet.lines[number - 1] for number in numbers]
        header = aligned(header, lines, wanted, sheet.source)
        width, faults = min(len(header.cells), SEARCHED_COLUMNS), {}
        for index in [at for at, line in enumerate(lines) if line.count(BETWEEN) != width - 1]:
            row = lines[index].split(BETWEEN)
            lines[index] = BETWEEN.join((row + [""] * width)[:width])
            if any(map(is_number, row[len(header.cells) :])):
                faults[index] = Message("row.extra_cells")
        columns = _transposed(lines, width)
        for key, (best, *_) in header.matches.items():
            if best.heading.name.weak and not re.search(r"\d", columns[best.position]):
                header = header.without(key)
        body = cls(sheet, header, numbers, columns, faults)
        return replace(body, faults=faults | body._summaries(wanted))

    def cells(self, position: int) -> list[str]:
        """One column."""
        return self.columns[position].split(BETWEEN) if self.numbers else []

    def matches(self, key: str) -> Sequence[Match]:
        """The columns that hold a key's values: in a sheet, the best claim or else its parts."""
        found = self.header.matches.get(key, [])
        return [each for each in found if each.is_part] or found[:1]

    def column(self, key: str) -> list[str]:
        """The cells under a key, all empty if no heading names it."""
        found = self.matches(key)
        return self.cells(found[0].position) if found else [""] * len(self.numbers)

    def marks(self, key: str) -> set[str]:
        """The decimal marks that a column shows beyond doubt."""
        return {m for each in self.matches(key) for m in decimal_marks(self.columns[each.position])}

    def marks_beside(self) -> set[str]:
        """Those of any column that begins with numbers, asked for or not."""
        tops = ((each, each.split(BETWEEN, 20)[:20]) for each in self.columns)
        numeric = (each for each, top in tops if all(is_number(cell) for cell in top if cell))
        return set().union(*map(decimal_marks, numeric))

    @cached_property
    def name_position(self) -> int | None:
        """The column of names, else that of sample numbers, else a first column of text."""
        for key in (NAME.key, "sample_number"):
            if any(self.column(key)):
                return self.header.positions[key]
        is_free = self.columns and 0 not in self.header.positions.values()
        is_text = is_free and not all(is_number(cell) for cell in self.cells(0)[:20] if cell)
        return 0 if is_text else None

    def names(self) -> list[str]:
        """They may be empty."""
        if self.name_position is None:
            return [""] * len(self.numbers)
        cells = self.cells(self.name_position)
        return [cell and unicodedata.normalize("NFC", " ".join(cell.split())) for cell in cells]

    def unnamed(self) -> str:
        """What a row without a name is called, for `numbered`."""
        if self.sheet.has_siblings:
            return say("name.row_of_sheet", sheet=self.sheet.title, number=NUMBER)
        return say("name.row", number=NUMBER)

    def keys(self) -> dict[int, str]:
        """What each column that is used was taken for."""
        keys = {} if self.name_position is None else {self.name_position: NAME.key}
        used = {each.position: key for key in self.header.matches for each in self.matches(key)}
        return used | {at: key for at, key in keys.items() if used.get(at) != "sample_number"}

    def _summaries(self, wanted: Sequence[Wanted]) -> dict[int, Message]:
        """The rows with a word like `Mean` in the place of a name or a replicate's number."""
        measured = {self.header.positions.get(each.key) for each in wanted} - {0}
        found: dict[int, Message] = {}
        for position, packed in enumerate(self.columns):
            if position in measured or not _SUMMARY.search(packed):
                continue
            cells = self.cells(position)
            words = {at: cell for at, cell in enumerate(cells) if is_summary(cell)}
            rest = "".join(cell for at, cell in enumerate(cells) if at not in words)
            if position in (0, self.name_position) or rest.isdigit():
                found |= {at: Message("row.summary", text=cell) for at, cell in words.items()}
        return found


def is_summary(name: str) -> bool:
    """Whether a name is a word like `Mean`."""
    return _SUMMARY.fullmatch(name) is not None


def _transposed(lines: Sequence[str], width: int) -> list[str]:
    """Packed rows of one width as packed columns."""
    pieces = []
    for start in range(0, len(lines), PART_ROWS):
        cells = BETWEEN.join(lines[start : start + PART_ROWS]).split(BETWEEN)
        pieces.append([BETWEEN.join(cells[at::width]) for at in range(width)])
    return [BETWEEN.join(piece[at] for piece in pieces) for at in range(width)]


def _without_footer(sheet: Sheet, numbers: list[int]) -> list[int]:
    """A footer is the last rows, set off by an empty one, that each hold words in one cell."""
    end = len(numbers)
    for at in range(end - 1, 0, -1):
        text = sheet.lines[numbers[at] - 1].strip(BETWEEN)
        if BETWEEN in text or len(text.split()) < _FOOTER_WORDS:
            break
        if numbers[at] - numbers[at - 1] > 1:
            end = at
    return numbers[:end]


def _is_note(line: str) -> bool:
    first, *rest = line.split(BETWEEN)
    if _KEYWORD.fullmatch(first):
        return True
    return first.startswith(("#", "```", "%")) and not any(map(is_number, rest))
