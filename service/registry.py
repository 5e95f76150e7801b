"""The one place where pages, the API and the command line get a model and its wines."""

from functools import cache
from typing import Any

from data.dataset import Dataset
from models.bundle import Bundle, load_pretrained
from models.family import Family, M
from service import reference
from service.discovery import import_modules


@cache
def families() -> dict[str, Family[Any]]:
    """Every family by name, from the `FAMILIES` of each package in `models`."""
    return {
        family.name: family
        for package in import_modules("models")
        for family in getattr(package, "FAMILIES", ())
    }


def active(family: Family[M]) -> Bundle[M]:
    """The version in use. Ask once a request, so that one answer never mixes versions."""
    return _pretrained(family)


def training_rows(bundle: Bundle[Any]) -> Dataset | None:
    """The wines that a model was fitted on, or None where they are private or absent."""
    return builtin_wines(bundle.family)


def builtin_wines(family: Family[Any]) -> Dataset | None:
    """The public data set of a family, or None where this installation lacks it."""
    source = family.study_of or family
    return source.builtin() if source.builtin else reference.load()


def load_at_start_up() -> None:
    """Load every model but the studies, so that a damaged bundle stops the start, not a visit."""
    reference.require_setting_valid()
    for family in families().values():
        if family.study_of is None:
            active(family)


_pretrained = cache(load_pretrained)
