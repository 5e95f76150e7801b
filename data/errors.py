"""How bad input is reported."""

from dataclasses import dataclass


class InputError(ValueError):
    """Input that cannot be used. Its message is for the user: the place, the cause, the way out."""


@dataclass(frozen=True)
class Problem:
    """One refused file, row or sample in a batch whose other members still count."""

    source: str
    message: str

    def __str__(self) -> str:
        named = self.message.startswith(self.source)
        return self.message if named else f"{self.source}: {self.message}"
