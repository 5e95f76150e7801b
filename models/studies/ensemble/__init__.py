"""How far can each quality model be trusted? The 14 models of Table 14, the stack and a screen."""

from pydantic import Field

from models.family import Family, TrainingSettings
from models.quality import QUALITY_FAMILIES
from models.studies.ensemble.results import Ensemble, ModelRanking


class ComparisonSettings(TrainingSettings):
    """The quality paper's split, and the size of our own cross-validation."""

    seed: int = Field(default=42, ge=0, lt=2**32, title="Seed of the published split")
    repeats: int = Field(default=5, ge=1, le=10, title="Repeats of the cross-validation")


class EnsembleSettings(TrainingSettings):
    """The ensemble paper's split and epochs, and the size of our searches and cross-validations."""

    seed: int = Field(default=5, ge=0, lt=2**32, title="Seed of the published split")
    epochs: int = Field(default=50, ge=1, le=200, title="Epochs of the network")
    candidates: int = Field(default=8, ge=1, le=8, title="Most settings tried for each model")
    folds: int = Field(default=5, ge=2, le=10, title="Folds of the searches and the stack's test")
    repeats: int = Field(default=5, ge=1, le=10, title="Repeats of the screen's cross-validation")


COMPARISONS = {
    wine: Family(
        name=f"comparison-{wine}",
        title=f"Fourteen models on {wine} wines",
        label=quality.label,
        model_type=ModelRanking,
        settings_type=ComparisonSettings,
        fitting="models.studies.ensemble.fit_comparison",
        study_of=quality,
    )
    for wine, quality in QUALITY_FAMILIES.items()
}
ENSEMBLES = {
    wine: Family(
        name=f"ensemble-{wine}",
        title=f"Stack and screen for {wine} wines",
        label=quality.label,
        model_type=Ensemble,
        settings_type=EnsembleSettings,
        fitting="models.studies.ensemble.fit",
        study_of=quality,
    )
    for wine, quality in QUALITY_FAMILIES.items()
}
FAMILIES = (*COMPARISONS.values(), *ENSEMBLES.values())
