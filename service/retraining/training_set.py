"""Which wines a training gets, and which it leaves for the comparison."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from data.arrays import BoolArray
from data.combining import among, draw, identities, join, subset
from data.dataset import Dataset
from data.errors import InputError
from models.family import Family
from service import registry
from service.retraining.comparison import new_to
from service.retraining.intake import intake
from service.retraining.preview import NO_REFERENCE, require_builtin
from service.retraining.studies import follows_active_wines
from service.store import versions


@dataclass(frozen=True)
class TrainingSet:
    """The wines to fit on, and in words where they come from."""

    wines: Dataset
    source: str


def assemble(
    family: Family[Any], tables: Sequence[tuple[str, Dataset]], with_builtin: bool, hold_back: float
) -> TrainingSet:
    """Join a lab's named tables and the built-in wines, less `hold_back` per cent of the lab's."""
    builtin = [("the built-in wines", require_builtin(family))] if with_builtin else []
    if not (parts := [*tables, *builtin]):
        raise InputError("Choose the wines to train on.")
    wines = join([part for _, part in parts])
    intake(family).require_enough(wines)
    own = np.ones(len(wines), dtype=bool)
    for _, shipped in builtin:
        own = ~among(wines, set(identities(shipped)))
    held = _held_back(family, wines, own, hold_back)
    source = " + ".join(name for name, _ in parts)
    if held.any():
        return TrainingSet(subset(wines, ~held), f"{source}, less {held.sum():,} held back")
    return TrainingSet(wines, source)


def for_study(family: Family[Any]) -> TrainingSet:
    """The wines that a study runs on: as a rule, those of its model's active version."""
    if family.study_of is None:
        raise InputError(f"{family.name} is no study.")
    if not follows_active_wines(family):
        return TrainingSet(require_builtin(family), "the papers’ own data")
    version = registry.active(family.study_of).version
    if (wines := versions.wines(family.study_of, version)) is None:
        imported = f"{version} was imported without its wines, so no study can run on them."
        raise InputError(NO_REFERENCE if registry.is_pretrained(version) else imported)
    return TrainingSet(wines, f"the wines of {version}")


def _held_back(family: Family[Any], wines: Dataset, own: BoolArray, percent: float) -> BoolArray:
    """A share of each class of the lab's wines: new to the active model, and not needed."""
    rules, totals = intake(family), Counter(wines.labels.tolist())
    spare = len(set(identities(wines))) - rules.least
    percent = min(percent, 100 * spare / max(int(own.sum()), 1))
    quotas = {
        label: min(int(count * percent / 100), totals[label] - rules.least_a_class)
        for label, count in Counter(wines.labels[own].tolist()).items()
    }
    return draw(wines, own & new_to(registry.active(family), wines), quotas)
