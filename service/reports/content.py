"""What a report on colours says."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from data.errors import Problem
from models.bundle import Bundle
from models.colour.batch.wine import Wine, batch_headline
from models.colour.method import Method
from models.colour.model import ColourModel


@dataclass(frozen=True, eq=False)
class Report:
    """Judged wines, the model that judged them and how, and what could not be judged."""

    bundle: Bundle[ColourModel]
    wines: Sequence[Wine]
    problems: Sequence[Problem]
    method: Method
    day: date = field(default_factory=date.today)

    @property
    def headline(self) -> str:
        """The batch's answer."""
        judged = [wine for wine in self.wines if wine.check.has_colour]
        return batch_headline(sum(wine.clear_of_rose for wine in judged), len(judged))
