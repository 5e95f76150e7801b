"""The studies of a model, and which wines they are about."""

from typing import Any

from models.explore import EXPLORATION
from models.family import Family
from models.papers import REPRODUCTION
from service.families import families


def studies_of(model: Family[Any]) -> list[Family[Any]]:
    """The studies that are listed under a model."""
    return [each for each in families().values() if each.study_of is model]


def follows_active_wines(study: Family[Any]) -> bool:
    """False for a study of the papers' own data, which no retraining outdates."""
    return study not in (REPRODUCTION, EXPLORATION)
