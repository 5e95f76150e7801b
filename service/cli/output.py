"""How commands print: a table for people, or the API's JSON."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, TypeVar

import typer
from rich.cells import cell_len, set_cell_size

from service.tools.replies import Reply

R = TypeVar("R", bound=Reply)
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, as the API returns it.")]


def finish(reply: R, as_json: bool, show: Callable[[R], None]) -> None:
    """Print a reply, and exit with status 1 if any input was refused."""
    if as_json:
        print(reply.model_dump_json(indent=2))
    else:
        show(reply)
        for problem in reply.errors:
            print(printable(str(problem)), file=sys.stderr)
    raise typer.Exit(1 if reply.errors else 0)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Aligned columns, never cut or wrapped. rich's own table takes minutes on 100,000 rows."""
    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    if len(lines) == 1:
        return
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["─" * width for width in widths])
    print("\n".join("  ".join(map(set_cell_size, line, widths)).rstrip() for line in lines))


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
