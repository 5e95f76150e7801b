"""The one place where pages, the API and the command line get a model and its wines."""

from service.registry.families import families, family_named
from service.registry.in_use import pretrained
from service.registry.models import (
    active,
    active_version,
    builtin_wines,
    is_pretrained,
    training_rows,
)

__all__ = [
    "active",
    "active_version",
    "builtin_wines",
    "families",
    "family_named",
    "is_pretrained",
    "pretrained",
    "training_rows",
]
