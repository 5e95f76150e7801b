"""How commands print: a table for people, or the API's JSON."""

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import typer
from rich.cells import cell_len

from data.errors import Problem
from data.messages import say
from data.tables.table import Readings
from service.cli.files import write_report
from service.reports.options import ReportOptions
from service.reports.table import Prominence, ResultTable
from service.tools.replies import Reply
from service.tools.result import Result

R = TypeVar("R", bound=Reply)
AsJson = Annotated[bool, typer.Option("--json", help=say("help.json"))]
DecimalComma = Annotated[bool, typer.Option("--decimal-comma", help=say("option.decimal_comma"))]


def report_option(forms: Sequence[str]) -> Any:
    """`--report`, for a tool with these forms."""
    return typer.Option(metavar="OUT", help=say("help.report", endings=[f".{f}" for f in forms]))


def finish(result: Result, as_json: bool, report: Path | None, options: ReportOptions) -> NoReturn:
    """Write any report, print the result, and exit with status 1 if anything was refused."""
    unwritten, cautions = write_report(result, report, options)
    if as_json:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chain(result.json(unwritten), [b"\n"]))
    else:
        if len(result):
            show_table(result.table())
            print("", *(printable(str(each)) for each in result.footnotes()), sep="\n")
        print_account(result.read, [*result.problems, *unwritten])
    for caution in (*cautions, *result.alarms()):
        print(printable(str(caution)), file=sys.stderr)
    raise typer.Exit(1 if result.problems or unwritten or result.alarms() else 0)


def print_account(read: Readings, problems: Sequence[Problem]) -> None:
    """Print what was converted or ignored, and to standard error what was refused."""
    for conversion in read.conversions:
        print(printable(str(conversion.described)))
    if names := list(read.ignored_columns):
        print(printable(say("table.ignored", count=len(names), names=names)))
    for problem in problems:
        print(printable(str(problem)), file=sys.stderr)


def print_reply(reply: R, as_json: bool, show: Callable[[R], None]) -> None:
    """Print the reply of a command that has no table of wines."""
    if as_json:
        print(reply.model_dump_json(indent=2))
    else:
        show(reply)


def show_table(table: ResultTable[Any]) -> None:
    """The main columns that hold anything, and below them each wine's remarks."""
    main = [each for each in table.columns if each.prominence is Prominence.MAIN]
    # Widths need every row. Packed, the columns take little memory meanwhile.
    parts, widths = [], [0] * len(main)
    for rows in table.rows.parts():
        columns = [list(map(printable, column.texts(rows))) for column in main]
        widths = [max(width, _width(cells)) for width, cells in zip(widths, columns, strict=True)]
        parts.append(["\n".join(cells) for cells in columns])
    shown = [at for at, width in enumerate(widths) if width]
    header = [str(main[at].heading) for at in shown]
    lines = (zip(*(part[at].split("\n") for at in shown), strict=True) for part in parts)
    _print_aligned(header, chain.from_iterable(lines), [widths[at] for at in shown])
    remarks = [each for each in table.columns if each.prominence is Prominence.REMARK]
    for rows in table.rows.parts():
        for name, *said in zip(*(c.texts(rows) for c in (main[0], *remarks)), strict=True):
            for remark in filter(None, said):
                print(printable(f"{name}: {remark}"))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A small table, or nothing if it has no rows."""
    if lines := [[printable(cell) for cell in row] for row in rows]:
        _print_aligned(header, lines, list(map(_width, zip(*lines, strict=True))))


def _print_aligned(header: Sequence[str], rows: Iterable[Sequence[str]], least: list[int]) -> None:
    """Aligned columns, never cut or wrapped. rich's own table takes minutes on 100,000 rows."""
    header = list(map(printable, header))
    widths = list(map(max, least, map(cell_len, header)))
    for row in chain([header, ["─" * width for width in widths]], rows):
        print("  ".join(map(_padded, row, widths)).rstrip())


def _width(cells: Iterable[str]) -> int:
    return max(len(cell) if cell.isascii() else cell_len(cell) for cell in cells)


def _padded(cell: str, width: int) -> str:
    return cell.ljust(width) if cell.isascii() else cell + " " * (width - cell_len(cell))


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
