"""A candidate beside the active model, on the lab's wines that neither was fitted on."""

import contextlib
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from data.arrays import BoolArray
from data.combining import among, identities, in_terms_of, join, subset
from data.dataset import Dataset
from data.errors import InputError
from data.messages import Message
from models.bundle import Bundle
from models.family import Predictor
from service import registry
from service.registry import versions
from service.store import uploads


@dataclass(frozen=True)
class Comparison:
    """Each model's metrics on `size` wines. With no such wines, `why_none` gives the reason."""

    size: int
    candidate: dict[str, float]
    active: dict[str, float]
    why_none: Message | None = None

    @classmethod
    def of(cls, candidate: Bundle[Any], active: Bundle[Any]) -> Self:
        """Assess both on every real, stored wine of the lab that is new to both."""
        if not isinstance(candidate.model, Predictor):
            return cls(0, {}, {})  # A study that only holds results answers for no wine.
        wines = _new_to_both(candidate, active)
        if not wines:
            return cls(
                0, {}, {}, Message("comparison.no_wines", cause=_why_none(candidate, active))
            )
        ours, theirs = (
            each.model.assess(in_terms_of(wines, each.manifest.measurements))
            for each in (candidate, active)
        )
        return cls(len(wines), ours, theirs)


def new_to(bundle: Bundle[Any], wines: Dataset) -> BoolArray:
    """Which wines a model can answer for, and is known not to have been fitted on."""
    try:
        alike = in_terms_of(wines, bundle.manifest.measurements)
    except InputError:
        return np.zeros(len(wines), dtype=bool)
    if (fitted := versions.wines(bundle.family, bundle.version)) is not None:
        return ~among(alike, set(identities(fitted)))
    # Without the reference table, only its digest can tell it from a lab's own wines.
    new = registry.is_pretrained(bundle.version) and alike.digest != bundle.manifest.data_digest
    return np.full(len(wines), new)


def _new_to_both(candidate: Bundle[Any], active: Bundle[Any]) -> Dataset | None:
    both = (*candidate.manifest.measurements, *active.manifest.measurements)
    needed = list({(each.key, each.unit): each for each in both}.values())
    parts = []
    for table in uploads.listed(candidate.family.study_of or candidate.family):
        if (wines := uploads.wines(table)).simulated:
            continue
        with contextlib.suppress(InputError):  # The table lacks a measurement.
            parts.append(in_terms_of(wines, needed))
    if not parts:
        return None
    pool = join(parts)
    return subset(pool, new_to(candidate, pool) & new_to(active, pool))


def _why_none(*bundles: Bundle[Any]) -> Message:
    for each in bundles:
        imported = not registry.is_pretrained(each.version)
        if imported and versions.wines(each.family, each.version) is None:
            return Message("comparison.imported", version=each.version)
    if len({frozenset(m.key for m in each.manifest.measurements) for each in bundles}) > 1:
        return Message("comparison.other_measurements")
    return Message("comparison.store_more")
