"""A table that can be saved as CSV."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from dash import html
from dash.development.base_component import Component

from components.dash_adapter import TextTable
from components.scripts import Script
from data.export import to_csv
from data.messages import say
from data.messages.numbers import format_number

_MOST_CELLS = 1200
_SAVE = Script("save.js")


@dataclass(frozen=True)
class Column:
    """A heading. With `decimals` the column holds numbers, shown rounded and set right."""

    title: str
    decimals: int | None = None


def table(
    title: str,
    columns: Sequence[Column | str],
    rows: Iterable[Sequence[object]],
    note: str | None = None,
    *,
    simulated: bool = False,
) -> Component:
    """A titled table. None is an empty cell. A long one shows its start, and saves whole.

    A `simulated` one says so in its title, and in each row of its CSV.
    """
    heads = [Column(each) if isinstance(each, str) else each for each in columns]
    cells = [[_rounded(*pair) for pair in zip(heads, row, strict=True)] for row in rows]
    shown = cells[: _MOST_CELLS // len(heads)]
    if len(shown) < len(cells):
        cut = say("table.first_rows", shown=len(shown), total=len(cells))
        note = f"{cut} {note}" if note else cut
    title = marked(title, simulated)
    flag = {say("column.simulated"): say("table.yes")} if simulated else {}
    saved = ([*row, *flag.values()] for row in cells)
    save = _SAVE.action("saveCsv", csv=to_csv([*(head.title for head in heads), *flag], saved))
    save["aria-label"] = say("save.csv_of", title=title)
    scroller: dict[str, Any] = {"role": "group", "tabIndex": 0, "aria-label": title}
    grid = TextTable(
        headings=[head.title for head in heads],
        numbers=[head.decimals is not None for head in heads],
        rows=[list(map(_text, heads, row)) for row in shown],
    )
    return html.Section(
        [
            html.Header([html.H2(title), html.Button(say("save.csv"), className="save", **save)]),
            html.Div(grid, className="table-scroll", **scroller),
            html.P(note, className="note") if note else None,
        ],
        className="panel",
    )


def marked(title: str, simulated: bool) -> str:
    """A download takes its name from its title, and must not pass for a real result."""
    return say("table.simulated", title=title) if simulated else title


def _rounded(column: Column, value: Any) -> object:
    if column.decimals is None or value is None or isinstance(value, str):
        return value
    if value != value:  # NaN
        return None
    return round(float(value), column.decimals) + 0.0 if column.decimals else round(value)


def _text(column: Column, value: object) -> str:
    if column.decimals is not None and isinstance(value, int | float):
        return format_number(value, column.decimals)
    return "" if value is None else str(value)
