"""Which wines a training gets, and which it leaves for the comparison."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from data.arrays import BoolArray
from data.combining import among, draw, identities, join, subset
from data.dataset import Dataset
from data.errors import InputError, UnavailableError
from data.messages import Message
from models.family import Family
from service import registry
from service.registry import versions
from service.retraining.comparison import new_to
from service.retraining.preview import require_builtin


@dataclass(frozen=True)
class TrainingSet:
    """The wines to fit on, and where they come from."""

    wines: Dataset
    source: Message


def assemble(
    family: Family[Any], tables: Sequence[tuple[str, Dataset]], with_builtin: bool, hold_back: float
) -> TrainingSet:
    """Join a lab's named tables and the built-in wines, less `hold_back` per cent of the lab's."""
    builtin = [(Message("source.builtin"), require_builtin(family))] if with_builtin else []
    parts: list[tuple[str | Message, Dataset]] = [*tables, *builtin]
    if not parts:
        raise InputError("admin.choose_wines")
    wines = join([part for _, part in parts])
    family.requirements.check(wines)
    own = np.ones(len(wines), dtype=bool)
    for _, shipped in builtin:
        own = ~among(wines, set(identities(shipped)))
    held = _held_back(family, wines, own, hold_back)
    source = Message("text", text=[name for name, _ in parts])
    if held.any():
        less = Message("source.held_back", source=source, count=held.sum())
        return TrainingSet(subset(wines, ~held), less)
    return TrainingSet(wines, source)


def for_study(family: Family[Any]) -> TrainingSet:
    """The wines that a study runs on: as a rule, those of its model's active version."""
    if family.study_of is None:
        raise InputError("admin.no_study", family=family.name)
    if family.of_papers:
        return TrainingSet(require_builtin(family), Message("source.papers"))
    version = registry.active(family.study_of).version
    if (wines := versions.wines(family.study_of, version)) is None:
        if registry.is_pretrained(version):
            raise InputError("reference.needed")
        raise InputError("admin.imported_without_wines", version=version)
    return TrainingSet(wines, Message("source.version", version=version))


def _held_back(family: Family[Any], wines: Dataset, own: BoolArray, percent: float) -> BoolArray:
    """A share of each class of the lab's wines: new to the active model, and not needed."""
    rules, totals = family.requirements, Counter(wines.labels.tolist())
    spare = len(set(identities(wines))) - rules.least
    percent = min(percent, 100 * spare / max(int(own.sum()), 1))
    quotas = {
        label: min(int(count * percent / 100), totals[label] - rules.least_a_class)
        for label, count in Counter(wines.labels[own].tolist()).items()
    }
    return draw(wines, own & _new_to_active(family, wines), quotas)


def _new_to_active(family: Family[Any], wines: Dataset) -> BoolArray:
    try:
        return new_to(registry.active(family), wines)
    except UnavailableError:  # Retraining is one way out of a damaged model.
        return np.zeros(len(wines), dtype=bool)
