"""Options that several commands have."""

from collections.abc import Callable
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


def parsed_by(parse: Callable[[str], T]) -> Callable[[str], T]:
    """A parser for which bad input is a wrong call."""

    def parser(text: str) -> T:
        try:
            return parse(text)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return parser


def mapping_of(columns: list[str] | None) -> dict[str, str]:
    """What the `--column` options say."""
    try:
        return read_mapping(columns or ())
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--column") from None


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
