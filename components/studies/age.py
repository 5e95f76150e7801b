"""What a study's page says about the age of its results."""

from typing import Any

from dash.development.base_component import Component

from components.notice import notice
from models.bundle import Bundle


def older_data_notice(study: Bundle[Any], studied: Bundle[Any]) -> Component | None:
    """A caution if the active model was fitted on other wines than the study ran on."""
    if study.manifest.data_digest == studied.manifest.data_digest:
        return None
    return notice(
        f"This study ran on an earlier data set of {study.manifest.data_size:,} wines. The active "
        f"model, {studied.version}, was fitted on another, of {studied.manifest.data_size:,}. "
        "An admin can run the study again.",
        tone="caution",
    )
