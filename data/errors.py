"""How bad input and outages are reported."""

from dataclasses import dataclass

from data.details import NO_DETAILS, Details
from data.messages import Message, say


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
    """One refused file, row or sample in a batch whose other members still count.

    `source` names the file or sheet, and is empty for a JSON sample, whose `row` is its place in
    the list. `name` is the wine's, if the user gave it one, and `details` tell whose it is.
    """

    source: str
    message: Message
    name: str = ""
    row: int | None = None
    details: Details = NO_DETAILS

    @property
    def place(self) -> str:
        """Where the user finds what was refused."""
        if self.row is None:
            return self.source
        if self.source:
            return say("place.row", source=self.source, number=self.row)
        return self.name or say("name.sample", number=self.row)

    @property
    def placed(self) -> Message:
        """The message after its place, unless it begins with that itself."""
        if str(self.message).startswith(place := self.place):
            return self.message
        return Message("problem.placed", place=place, first=self.message)

    def __str__(self) -> str:
        if self.name and self.source:
            return say("problem.named", name=self.name, placed=self.placed)
        return str(self.placed)
