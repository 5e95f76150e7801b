"""The wine in view, as the properties of components by id.

page.js asks for them through `service.web.batch.serve_view`, and sets them.
"""

from typing import Any

from components.colour.spectra.wine import readings_table, spectral_answers, wine_card
from models.bundle import Bundle
from models.colour.batch.wine import Wine
from models.colour.model import ColourModel
from models.studies.colour.results import ColourStudy

Shown = dict[str, dict[str, Any]]


def wine_view(_: ColourModel, study: Bundle[ColourStudy], wines: list[Wine]) -> Shown:
    """The first of these wines, in full."""
    parts = [[wine_card(w), readings_table(w), spectral_answers(study, w)] for w in wines]
    return {"spectra-wine": {"children": parts[0] if parts else None}}
