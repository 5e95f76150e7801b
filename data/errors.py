"""How bad input and outages are reported."""

from dataclasses import dataclass

from data.messages import Message


class MessageError(Exception):
    """An error that is meant for the user. It names the place, the cause and the way out."""

    def __init__(self, code: str | Message, /, **parameters: object) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **parameters)
        super().__init__(self.message)


class InputError(MessageError, ValueError):
    """Input that cannot be used."""


class UnavailableError(MessageError):
    """No answer can be given now, whatever the input."""


@dataclass(frozen=True)
class Problem:
    """One refused file, row or sample in a batch whose other members still count."""

    source: str
    message: str

    def __str__(self) -> str:
        named = self.message.startswith(self.source)
        return self.message if named else f"{self.source}: {self.message}"
