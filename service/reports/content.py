"""What a report on colours says."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from data.details import Details
from models.bundle import Bundle
from models.colour.batch.summary import batch_headline
from models.colour.batch.wine import Wine
from models.colour.method import Method
from models.colour.model import ColourModel
from service.reports.clients import Discretion
from service.reports.options import ReportOptions


@dataclass(frozen=True, eq=False)
class Report:
    """Judged wines with their `details`, what was refused or changed, and how they were judged.

    `clients` holds an empty name if anything here has no client.
    """

    bundle: Bundle[ColourModel]
    wines: Sequence[Wine]
    details: Sequence[Details]
    refusals: Sequence[str]
    changes: Sequence[str]
    method: Method
    clients: Sequence[str]
    number: str
    day: date
    options: ReportOptions
    discretion: Discretion

    @property
    def headline(self) -> str:
        """The batch's answer."""
        return batch_headline(
            sum(wine.clear_of_rose for wine in self.wines),
            Counter(wine.label for wine in self.wines),
            any(wine.control_failed for wine in self.wines),
        )
