"""The three styles of wine that colour tells apart."""

from enum import StrEnum


class Style(StrEnum):
    """In the order of every array that has one entry a style."""

    WHITE = "white"
    BLANC_DE_NOIR = "blanc_de_noir"
    ROSE = "rose"

    @property
    def label(self) -> str:
        """The style's name inside a sentence."""
        return {"white": "white wine", "blanc_de_noir": "blanc de noir", "rose": "rosé"}[self]


STYLES = tuple(Style)
