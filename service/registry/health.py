"""Whether every model can answer, and if not, why."""

import contextlib

from data.errors import UnavailableError
from data.messages import Message
from models import trees
from service.registry import live, reference
from service.registry.families import families
from service.registry.models import active


def load_at_start_up() -> None:
    """Follow the store and load every model, so that no visit waits for one."""
    reference.require_setting_valid()
    live.follow_store()
    versions_in_use()


def versions_in_use() -> dict[str, str | None]:
    """Each family's version, or None where it gives no answer."""
    versions: dict[str, str | None] = dict.fromkeys(families())
    for name, family in families().items():
        with contextlib.suppress(UnavailableError):
            versions[name] = active(family).version
    return versions


def faults() -> list[Message]:
    """All that an admin has to see to."""
    found = [live.live().outage, *(each.fault for each in live.in_use().versions.values())]
    try:
        trees.runtime()
    except UnavailableError as error:
        found.append(error.message)
    return list(filter(None, found))
