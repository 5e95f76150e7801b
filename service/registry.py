"""The one place where pages, the API and the command line get a model and its wines."""

from functools import cache
from typing import Any

from data.dataset import Dataset
from models.bundle import Bundle, load_pretrained
from models.family import Family, M
from service import reference
from service.families import families
from service.live import follow_store, live

pretrained = cache(load_pretrained)


def active(family: Family[M]) -> Bundle[M]:
    """The version in use. Ask once a request, so that one answer never mixes versions."""
    activated = live().activated.get(family.name)
    return activated.bundle if activated else pretrained(family)


def training_rows(bundle: Bundle[Any]) -> Dataset | None:
    """The wines that a model was fitted on, or None where they are private or absent."""
    if is_pretrained(bundle.version):
        return builtin_wines(bundle.family)
    activated = live().activated.get(bundle.family.name)
    return activated.public_wines if activated and activated.version == bundle.version else None


def builtin_wines(family: Family[Any]) -> Dataset | None:
    """The public data set of a family, or None where this installation lacks it."""
    source = family.study_of or family
    return source.builtin() if source.builtin else reference.load()


def is_pretrained(version: str) -> bool:
    """Whether a version's name is that of a shipped model."""
    return version.startswith("pretrained")


def load_at_start_up() -> None:
    """Load every model and study, so that a damaged bundle stops the start and not a visit."""
    reference.require_setting_valid()
    follow_store()
    for family in families().values():
        active(family)
