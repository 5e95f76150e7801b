"""What would tasters score this wine, and what would raise it?"""

from functools import partial

from pydantic import Field

from data.messages import Message
from data.wine_quality import WineType, load_wine_quality
from models.family import Family, TrainingSettings
from models.quality.model import QualityModel
from models.quality.requirements import REQUIREMENTS


class QualitySettings(TrainingSettings):
    """The paper's penalty and split, and the size of our own cross-validation and forest."""

    penalty: float = Field(default=1, ge=0.001, le=1000, title="setting.quality_penalty")
    seed: int = Field(default=42, ge=0, lt=2**32, title="setting.published_seed")
    repeats: int = Field(default=5, ge=1, le=10, title="setting.repeats")
    trees: int = Field(default=100, ge=5, le=300, title="setting.quality_trees")


QUALITY_FAMILIES = {
    wine: Family(
        name=f"quality-{wine}",
        title=Message("family.quality", wine=wine),
        label="quality",
        model_type=QualityModel,
        settings_type=QualitySettings,
        fitting="models.quality.fit",
        builtin=partial(load_wine_quality, wine),
        requirements=REQUIREMENTS,
    )
    for wine in WineType
}
QUALITY_RED, QUALITY_WHITE = QUALITY_FAMILIES.values()
FAMILIES = (QUALITY_RED, QUALITY_WHITE)
