"""What a study's page says about the age of its results."""

from typing import Any

from dash.development.base_component import Component

from components.notice import notice
from data.messages import say
from models.bundle import Bundle


def older_data_notice(study: Bundle[Any], studied: Bundle[Any]) -> Component | None:
    """A caution if the active model was fitted on other wines than the study ran on."""
    if study.manifest.data_digest == studied.manifest.data_digest:
        return None
    said = say(
        "study.older_data",
        earlier=study.manifest.data_size,
        version=studied.version,
        active=studied.manifest.data_size,
    )
    return notice(said, tone="caution")
