"""How far can each quality model be trusted? The 14 models of Table 14, the stack and a screen."""

import numpy as np
from pydantic import Field

from data.dataset import Dataset
from data.errors import InputError
from data.grades import grade_indices
from data.messages import Message
from models.family import Family, TrainingSettings
from models.quality import QUALITY_FAMILIES
from models.quality.protocol import duplicate_groups
from models.requirements import Requirements
from models.studies.ensemble.results import BAD, GOOD, Ensemble, ModelRanking


class ComparisonSettings(TrainingSettings):
    """The quality paper's split, and the size of our own cross-validation."""

    seed: int = Field(default=42, ge=0, lt=2**32, title="setting.published_seed")
    repeats: int = Field(default=5, ge=1, le=10, title="setting.repeats")


class EnsembleSettings(TrainingSettings):
    """The ensemble paper's split and epochs, and the size of our searches and cross-validations."""

    seed: int = Field(default=5, ge=0, lt=2**32, title="setting.published_seed")
    epochs: int = Field(default=50, ge=1, le=200, title="setting.ensemble_epochs")
    candidates: int = Field(default=8, ge=1, le=8, title="setting.ensemble_candidates")
    folds: int = Field(default=5, ge=2, le=10, title="setting.ensemble_folds")
    repeats: int = Field(default=5, ge=1, le=10, title="setting.ensemble_repeats")


def _require_two_grades(wines: Dataset) -> None:
    """Else some fold could be left with a single grade."""
    rows = np.unique(duplicate_groups(wines.values), return_index=True)[1]
    counts = np.bincount(grade_indices(wines.labels[rows]).clip(BAD, GOOD))
    if np.count_nonzero(counts >= _LEAST_A_GRADE) < 2:
        raise InputError("training.one_grade", least=_LEAST_A_GRADE)


_LEAST_A_GRADE = 15
_REQUIREMENTS = Requirements(least=60, also=_require_two_grades)
COMPARISONS = {
    wine: Family(
        name=f"comparison-{wine}",
        title=Message("family.comparison", wine=wine),
        label=quality.label,
        model_type=ModelRanking,
        settings_type=ComparisonSettings,
        fitting="models.studies.ensemble.fit_comparison",
        study_of=quality,
        requirements=_REQUIREMENTS,
    )
    for wine, quality in QUALITY_FAMILIES.items()
}
ENSEMBLES = {
    wine: Family(
        name=f"ensemble-{wine}",
        title=Message("family.ensemble", wine=wine),
        label=quality.label,
        model_type=Ensemble,
        settings_type=EnsembleSettings,
        fitting="models.studies.ensemble.fit",
        study_of=quality,
        requirements=_REQUIREMENTS,
    )
    for wine, quality in QUALITY_FAMILIES.items()
}
FAMILIES = (*COMPARISONS.values(), *ENSEMBLES.values())
