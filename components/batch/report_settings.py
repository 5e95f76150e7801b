"""The settings of a batch's reports. report_settings.js makes the fields, and remembers them."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from components.blocks import note
from data.messages import say


def report_settings(exports: Sequence[str]) -> Component:
    """Folded. Only a tool that has a PDF has a letterhead."""
    said = [say("issuing.note"), *([say("issuing.number_note")] if "pdf" in exports else [])]
    body = html.Div(
        [html.Div(className="batch-report-fields"), note(" ".join(said))], className="stack"
    )
    return html.Details([html.Summary(), body], className="panel folded batch-report", hidden=True)


def report_texts() -> dict[str, str]:
    """The words of report_settings.js. A field's are under the name of its option."""
    return {
        "reportSettings": say("issuing.title"),
        "noLetterhead": say("issuing.title_unset"),
        "lab_name": say("issuing.lab_name"),
        "lab_address": say("issuing.lab_address"),
        "signatory": say("issuing.signatory"),
        "logo": say("issuing.logo"),
        "chooseLogo": say("issuing.choose_logo"),
        "removeLogo": say("issuing.remove_logo"),
        "report_number": say("issuing.report_number"),
        "automatic": say("issuing.automatic"),
        "wine_pages": say("issuing.wine_pages"),
        "language": say("issuing.language"),
        "asThePage": say("issuing.as_the_page"),
        "decimal_comma": say("issuing.decimal_comma"),
        "settingsNotKept": say("issuing.not_kept"),
    }
