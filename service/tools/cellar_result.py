"""What the answers on a blend and on a bench trial have in common."""

from abc import abstractmethod
from dataclasses import dataclass

from data.arrays import ObjectArray, repeated
from data.details import NO_DETAILS
from data.messages import Message
from models.bundle import Bundle
from models.colour.model import ColourModel
from service.tools.result import Record, Result


@dataclass(frozen=True, eq=False)
class CellarResult(Result):
    """An answer to act on, by the colour model. Its rows are no samples, and have no details."""

    bundle: Bundle[ColourModel]

    @property
    @abstractmethod
    def cautions(self) -> list[Message]:
        """What to know before acting on it."""

    @property
    def model(self) -> str:
        return self.bundle.version

    @property
    def details(self) -> ObjectArray:
        return repeated(NO_DETAILS, len(self))

    def facts(self) -> Record:
        return super().facts() | {"warnings": list(map(str, self.cautions))}
