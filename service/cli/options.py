"""Options that several commands have."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypeVar

import typer

from data.errors import InputError
from data.messages import say
from data.spectra.scan import PATH, Quantity
from data.tables.columns import read_mapping
from data.wine_types import parse_wine_type
from models.colour.blend.order import MARGIN

T = TypeVar("T")

EquationName = Literal["published", "cross-validated"]
Columns = Annotated[
    list[str] | None, typer.Option("--column", metavar="HEADING=NAME", help=say("option.column"))
]


@contextmanager
def wrong_call(option: str | None = None) -> Iterator[None]:
    """Bad input in the block is a fault of the call, or of this option, and so exits with 2."""
    try:
        yield
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint=option) from None


def parsed_by(parse: Callable[[str], T]) -> Callable[[str], T]:
    """A parser for an option's text."""

    def parser(text: str) -> T:
        with wrong_call():
            return parse(text)

    return parser


def mapping_of(columns: list[str] | None) -> dict[str, str]:
    """What the `--column` options say."""
    with wrong_call("--column"):
        return read_mapping(columns or ())


def wine_option(help: str) -> Any:
    """`--wine`, in any of the words for a type."""
    return typer.Option(parser=parsed_by(parse_wine_type), metavar="red|white", help=help)


PathLength = Annotated[
    float | None,
    typer.Option(parser=parsed_by(PATH.parse), metavar="MM", help=say("option.path_mm")),
]
QuantityOption = Annotated[
    Quantity | None, typer.Option(case_sensitive=False, help=say("option.quantity"))
]
Margin = Annotated[
    float | None,
    typer.Option(parser=parsed_by(MARGIN.parse), metavar="N", help=say("option.margin")),
]
