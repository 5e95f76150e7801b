"""The model that answers, and the wines that visitors may see beside it."""

from typing import Any

from data.dataset import Dataset
from models.bundle import Bundle
from models.family import Family, M
from service.registry import live, reference
from service.registry.in_use import pretrained


def active(family: Family[M]) -> Bundle[M]:
    """The version that the admin chose, or an `UnavailableError`. No other ever stands in.

    Ask once a request, so that one answer never mixes versions.
    """
    stored = live.in_use().stored(family)
    return stored.bundle if stored else pretrained(family)


def active_version(family: Family[Any]) -> str:
    """The name of the version that the admin chose, whether or not it can answer."""
    stored = live.in_use().stored(family)
    return stored.name if stored else pretrained(family).version


def training_rows(bundle: Bundle[Any]) -> Dataset | None:
    """The wines that a model was fitted on, or None where they are private or absent."""
    if is_pretrained(bundle.version):
        return builtin_wines(bundle.family)
    stored = live.in_use().versions.get(bundle.family.name)
    return stored.public_wines if stored and stored.name == bundle.version else None


def builtin_wines(family: Family[Any]) -> Dataset | None:
    """The public data set of a family, or None where this installation lacks it."""
    source = family.study_of or family
    return source.builtin() if source.builtin else reference.load()


def is_pretrained(version: str) -> bool:
    """Whether a version's name is that of a shipped model."""
    return version.startswith("pretrained")
