"""What every form of the report says."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from data.errors import Problem
from models.bundle import Bundle
from models.colour.batch.wine import Wine, batch_headline
from models.colour.model import ColourModel
from models.colour.verdict import NO_RULING, RULE


@dataclass(frozen=True, eq=False)
class Report:
    """Judged wines, the model that judged them, and what could not be judged."""

    bundle: Bundle[ColourModel]
    wines: Sequence[Wine]
    problems: Sequence[Problem] = ()
    day: date = field(default_factory=date.today)

    @property
    def headline(self) -> str:
        """The batch's answer."""
        return batch_headline(sum(wine.clear_of_rose for wine in self.wines), len(self.wines))

    @property
    def method(self) -> dict[str, str]:
        """How the figures came about, by heading."""
        spectra = any(wine.spectrum is not None for wine in self.wines)
        return (SPECTRA_METHOD if spectra else _OF_VALUES) | verdict_method(self.bundle)


def verdict_method(bundle: Bundle[ColourModel]) -> dict[str, str]:
    """How a verdict is reached, and by which model."""
    return {
        "Verdict": "A model of white, blanc de noir and rosé wines gives three probabilities. "
        f"{RULE} A colour unlike every reference wine is out of range and gets no probabilities.",
        "Model": f"Version {bundle.version}, fitted on {bundle.manifest.fitted_on}. After "
        "Hensel M, Vestner J, Fahrer J and Durner D, Am J Enol Vitic 76:0760006 (2025), "
        "doi:10.5344/ajev.2024.24029.",
        "Standing": NO_RULING,
    }


_OF_VALUES = {"Colour": "L*a*b* values were taken as given, for CIELAB, D65/10° and a 10 mm path."}
SPECTRA_METHOD = {
    "Colour": "Transmittance is referred to a 10 mm path by the Beer-Lambert law, interpolated to "
    "1 nm from 380 to 780 nm, and weighted by illuminant D65 and the CIE 1964 10° observer. "
    "Intensity is A420 + A520 + A620 and shade is A420 / A520, as in OIV-MA-AS2-07B.",
    "Path length": "It is stated beside every result. Where none was given, 10 mm is assumed; if "
    "the wine would then lean to rosé at 1 mm, both readings are shown and no verdict is firm.",
    "Replicates": "They are averaged as spectra. Their spread is the greatest ΔE*ab of one from "
    "their mean. An outlier is marked, and counts unless it was removed.",
}
