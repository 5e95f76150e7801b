"""Options that several commands have."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

import typer

from data.errors import InputError
from data.wine_types import parse_wine_type

T = TypeVar("T")

EquationName = Literal["published", "cross-validated"]


def parsed_by(parse: Callable[[str], T]) -> Callable[[str], T]:
    """A parser for which bad input is a wrong call."""

    def parser(text: str) -> T:
        try:
            return parse(text)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return parser


def wine_option(help: str) -> Any:
    """`--wine`, in any of the words for a type."""
    return typer.Option(parser=parsed_by(parse_wine_type), metavar="red|white", help=help)
