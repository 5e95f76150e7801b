"""The model families that this installation has."""

from functools import cache
from typing import Any

from data.errors import InputError
from models import colour, cultivar, quality
from models.family import Family
from models.studies import colour as colour_study
from models.studies import ensemble, explore, papers

_PACKAGES = colour, cultivar, quality, colour_study, ensemble, explore, papers


@cache
def families() -> dict[str, Family[Any]]:
    """Every family by name, the models first and then the studies."""
    return {family.name: family for package in _PACKAGES for family in package.FAMILIES}


def family_named(name: object) -> Family[Any]:
    """The family that a request or a stored row names."""
    if not isinstance(name, str) or name not in families():
        raise InputError("model.no_family", name=repr(name)[:60], names=list(families()))
    return families()[name]


def studies_of(model: Family[Any]) -> list[Family[Any]]:
    """The studies that are listed under a model."""
    return [each for each in families().values() if each.study_of is model]
