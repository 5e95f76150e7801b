"""What would tasters score this wine, and what would raise it?"""

from functools import partial

from pydantic import Field

from data.wine_quality import WineType, load_wine_quality
from models.family import Family, TrainingSettings
from models.quality.model import QualityModel

MIN_WINES = 100
"""The fewest different wines that training takes."""


class QualitySettings(TrainingSettings):
    """The paper's penalty and split, and the size of our own cross-validation and forest."""

    penalty: float = Field(default=1, ge=0.001, le=1000, title="Published ridge penalty α")
    seed: int = Field(default=42, ge=0, lt=2**32, title="Seed of the published split")
    repeats: int = Field(default=5, ge=1, le=10, title="Repeats of the cross-validation")
    trees: int = Field(default=100, ge=5, le=300, title="Trees in the forest")


QUALITY_FAMILIES = {
    wine: Family(
        name=f"quality-{wine}",
        title=f"Quality of {wine} wines",
        label="quality",
        model_type=QualityModel,
        settings_type=QualitySettings,
        fitting="models.quality.fit",
        builtin=partial(load_wine_quality, wine),
    )
    for wine in WineType
}
QUALITY_RED, QUALITY_WHITE = QUALITY_FAMILIES.values()
FAMILIES = (QUALITY_RED, QUALITY_WHITE)
